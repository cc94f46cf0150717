# Everything that one chooses from, on the real packages.
app: libraries
passes:
  MUI's Select:
    pageId: mui-choices
    steps:
      - expect: { value: { label: Size, equals: "" } }
      - expect: { options: { label: Size, equals: [Small, Medium, Large] } }
      - select: { label: Size, value: Medium }
      - expect: { value: { label: Size, equals: Medium } }
      - expect: { value: { label: Sizes, equals: [] } }
      - select: { label: Sizes, value: Small }
      - select: { label: Sizes, value: Large }
      - select: { label: Sizes, value: Small }
      - expect: { value: { label: Sizes, equals: [Small, Large] } }
      - expect: { state: { path: Sizes, equals: [Small, Large] } }
      - clear: { label: Sizes }
      - expect: { state: { path: Sizes, equals: [] } }
  MUI's Autocomplete:
    pageId: mui-choices
    steps:
      - expect: { options: { label: Country, equals: [Chile, China, Ghana, Peru] } }
      - select: { label: Country, value: Ghana }
      - expect: { value: { label: Country, equals: Ghana } }
      - select: { label: Country, value: Chile }
      - expect: { state: { path: Country, equals: Chile } }
      - clear: { label: Country }
      - expect: { state: { path: Country, equals: null } }
      - expect: { value: { label: Visited, equals: [] } }
      - select: { label: Visited, value: Peru }
      - select: { label: Visited, value: Chile }
      - select: { label: Visited, value: Peru }
      - expect: { value: { label: Visited, equals: [Peru, Chile] } }
      - expect: { count: { role: option, equals: 0 } }
      - expect: { state: { path: Visited, equals: [Peru, Chile] } }
      - clear: { label: Visited }
      - expect: { state: { path: Visited, equals: [] } }
      - select: { label: Owner, value: Grace Hopper }
      - expect: { state: { path: Owner, equals: Grace Hopper } }
  lists that stay open are closed, and their dialog is not:
    pageId: mui-choices
    steps:
      - click: { text: Order }
      - select: { label: Boxes, value: Small }
      - select: { label: Ports, value: Peru }
      - expect: { options: { label: Boxes, equals: [Small, Medium, Large] } }
      - expect: { count: { role: option, equals: 0 } }
      - expect: { value: { label: Boxes, equals: [Small] } }
      - expect: { value: { label: Ports, equals: [Peru] } }
  tabs, toggle buttons and a tree:
    pageId: mui-choices
    steps:
      - expect: { value: { role: tablist, equals: Details } }
      - select: { label: Sections, value: History }
      - expect: { value: { label: Sections, equals: History } }
      - expect: { value: { text: History, equals: true } }
      - expect: { value: { text: Details, equals: false } }
      - expect: { options: { label: Sections, equals: [Details, History, Billing] } }
      - select: { label: Alignment, value: Right }
      - select: { label: Alignment, value: Right }
      - expect: { value: { label: Alignment, equals: Right } }
      - expect: { value: { text: Left, equals: false } }
      - expect: { value: { label: Files, equals: "" } }
      - select: { label: Files, value: Receipts }
      - expect: { value: { label: Files, equals: Receipts } }
      - expect: { state: { path: file, equals: receipts } }
      - select: { role: tree, value: Work }
      - expect: { value: { label: Files, equals: Work } }
  react-select:
    pageId: react-choices
    steps:
      - expect: { value: { label: Country, equals: "" } }
      - expect: { options: { label: Country, equals: [Chile, China, Ghana, Peru] } }
      - select: { label: Country, value: Ghana }
      - expect: { value: { label: Country, equals: Ghana } }
      - clear: { label: Country }
      - expect: { state: { path: Country, equals: null } }
      - expect: { value: { label: Visited, equals: [] } }
      - select: { label: Visited, value: Peru }
      - select: { label: Visited, value: Chile }
      - select: { label: Visited, value: Peru }
      - expect: { value: { label: Visited, equals: [Peru, Chile] } }
      - expect: { count: { role: option, equals: 0 } }
      - clear: { label: Visited }
      - expect: { state: { path: Visited, equals: [] } }
      - select: { label: Home, value: Peru }
      - expect: { value: { label: Home, equals: Peru } }
      - select: { label: Owner, value: Ada Lovelace }
      - expect: { value: { label: Owner, equals: Ada Lovelace } }
  Radix's Select, and its menu with ticks:
    pageId: react-choices
    steps:
      - expect: { value: { label: Size, equals: "" } }
      - expect: { options: { label: Size, equals: [Small, Medium, Large] } }
      - select: { label: Size, value: Large }
      - expect: { value: { label: Size, equals: Large } }
      - select: { label: View, value: Ruler }
      - select: { label: View, value: Ruler }
      - select: { label: View, value: Width }
      - expect: { state: { path: ruler, equals: true } }
      - expect: { state: { path: zoom, equals: Width } }
      - click: { label: View }
      - expect: { value: { text: Ruler, equals: true } }
      - expect: { value: { text: Page, equals: false } }
  Shoelace:
    pageId: shoelace-choices
    steps:
      - expect: { value: { label: Size, equals: "" } }
      - expect: { options: { label: Size, equals: [Small, Medium, Large] } }
      - select: { label: Size, value: Large }
      - expect: { value: { label: Size, equals: Large } }
      - clear: { label: Size }
      - expect: { state: { path: Size, equals: "" } }
      - expect: { value: { label: Sizes, equals: [] } }
      - select: { label: Sizes, value: Small }
      - select: { label: Sizes, value: Large }
      - select: { label: Sizes, value: Small }
      - expect: { value: { label: Sizes, equals: [Small, Large] } }
      - expect: { state: { path: Sizes, equals: [small, large] } }
      - clear: { label: Sizes }
      - expect: { state: { path: Sizes, equals: [] } }
      - select: { label: Files, value: Taxes }
      - expect: { value: { label: Files, equals: Taxes } }
  Select2:
    pageId: jquery-choices
    steps:
      - expect: { value: { label: Country, equals: "" } }
      - expect: { options: { label: Country, equals: [Chile, China, Ghana, Peru] } }
      - select: { label: Country, value: Ghana }
      - expect: { value: { label: Country, equals: Ghana } }
      - clear: { label: Country }
      - expect: { state: { path: Country, equals: "" } }
      - expect: { value: { label: Visited, equals: [] } }
      - select: { label: Visited, value: Chile }
      - select: { label: Visited, value: Peru }
      - select: { label: Visited, value: Chile }
      - expect: { value: { label: Visited, equals: [Chile, Peru] } }
      - expect: { state: { path: Visited, equals: [Chile, Peru] } }
      - clear: { label: Visited }
      - expect: { state: { path: Visited, equals: [] } }
      - select: { label: Owner, value: Grace Hopper }
      - expect: { state: { path: Owner, equals: "7" } }
  Chosen:
    pageId: jquery-choices
    steps:
      - expect: { value: { label: Home, equals: "" } }
      - expect: { options: { label: Home, equals: [Chile, China, Ghana, Peru] } }
      - select: { label: Home, value: Ghana }
      - expect: { value: { label: Home, equals: Ghana } }
      - clear: { label: Home }
      - expect: { state: { path: Home, equals: "" } }
      - expect: { value: { label: Ports, equals: [] } }
      - select: { label: Ports, value: Chile }
      - select: { label: Ports, value: Peru }
      - select: { label: Ports, value: Chile }
      - expect: { value: { label: Ports, equals: [Chile, Peru] } }
      - expect: { state: { path: Ports, equals: [Chile, Peru] } }
      - clear: { label: Ports }
      - expect: { state: { path: Ports, equals: [] } }
  Bootstrap's menus, one of which applies on close, and a datalist:
    pageId: jquery-choices
    steps:
      - expect: { value: { text: Status, equals: [] } }
      - select: { text: Status, value: Open }
      - select: { text: Status, value: Late }
      - select: { text: Status, value: Open }
      - expect: { value: { text: Status, equals: [Open, Late] } }
      - expect: { state: { path: status, equals: [Open, Late] } }
      - expect: { options: { label: More, equals: [Copy, Archive] } }
      - select: { label: More, value: Archive }
      - expect: { state: { path: log, equals: [Archive] } }
      - expect: { options: { label: Browser, equals: [Firefox, Safari] } }
      - select: { label: Browser, value: Safari }
      - expect: { state: { path: Browser, equals: Safari } }
fails:
  a Select that refuses the choice:
    pageId: mui-choices
    steps:
      - select: { label: Size, value: Large }
    message: 'Expected option "Large" in the dropdown of control labelled "Size": it did not take the choice, and shows nothing.'
  a search that chose nothing:
    pageId: mui-choices
    steps:
      - fill: { label: Country, value: Chile }
      - expect: { value: { label: Country, equals: Chile } }
    message: 'Expected control labelled "Country" value to equal "Chile" but found "".'
  an Autocomplete that must have a value:
    pageId: mui-choices
    steps:
      - clear: { label: Home }
    message: 'Expected control labelled "Home" to be actionable: it has no way to be cleared, and still shows "Peru".'
  a tab that refuses:
    pageId: mui-choices
    steps:
      - select: { label: Sections, value: Billing }
    message: 'Expected option "Billing" in control labelled "Sections": it was clicked, and did not take the choice.'
  a node that the tree lacks:
    pageId: mui-choices
    steps:
      - select: { label: Files, value: Blues }
    message: 'Expected option "Blues" in control labelled "Files": none of its 5 options is "Blues". Options: Music, Jazz, Work, Taxes, Receipts.'
  a react-select that has a value is not blank:
    pageId: react-choices
    steps:
      - select: { label: Home, value: Peru }
      - expect: { value: { label: Home, equals: "" } }
    message: 'Expected control labelled "Home" value to equal "" but found "Peru".'
  a menu item that stays unticked:
    pageId: react-choices
    steps:
      - select: { label: View, value: Grid }
    message: 'Expected option "Grid" in the dropdown of control labelled "View": it did not take the choice, and shows "☰".'
  a Select2 that refuses the choice:
    pageId: jquery-choices
    steps:
      - select: { label: Country, value: China }
    message: 'Expected option "China" in the dropdown of control labelled "Country": it did not take the choice, and shows nothing.'
  a menu that lacks the item:
    pageId: jquery-choices
    steps:
      - select: { label: More, value: Delete }
    message: 'Expected option "Delete" in the dropdown of control labelled "More": none of its 2 options is "Delete". Options: Copy, Archive.'
  a datalist that lacks the suggestion:
    pageId: jquery-choices
    steps:
      - select: { label: Browser, value: Lynx }
    message: 'Expected option "Lynx" in the dropdown of control labelled "Browser": none of its 2 options is "Lynx". Options: Firefox, Safari.'
