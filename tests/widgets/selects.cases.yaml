apps: [widgets, antd6]
journey: { pageId: selects }
passes:
  far options of 500, with and without search:
    steps:
      - select: { blockId: searched, value: Option 480 }
      - select: { blockId: scrolled, value: Option 480 }
      - expect: { state: { path: searched, equals: 480 } }
      - expect: { state: { path: scrolled, equals: 480 } }
      - select: { blockId: searched, value: Option 4 }
      - select: { blockId: scrolled, value: Chile }
      - expect: { text: { blockId: scrolled, contains: Chile } }
    result: { state: { searched: 4, scrolled: cl } }
  only the popup that a select owns, and the button under a popup:
    steps:
      - select: { blockId: first, value: "Yes" }
      - select: { blockId: second, value: "No" }
      - select: { blockId: first, value: "No" }
      - select: { blockId: second, value: "Yes" }
      - select: { blockId: tags, value: Blue }
      - click: save
      - click: tags
      - click: { text: Red }
      - click: save
    result: { state: { first: "No", second: "Yes", tags: [Blue, Red], log: [save, save] } }
  dropdowns are opened and read:
    steps:
      - expect: { value: { blockId: first, equals: null } }
      - open: first
      - open: first
      - click: { text: "No" }
      - expect: { effect: true }
      - expect: { value: { blockId: first, equals: "No" } }
      - select: { blockId: tags, value: Blue }
      - select: { blockId: tags, value: Red }
      - expect: { value: { blockId: tags, equals: [ Red, Blue ] } }
      - expect: { disabled: locked }
      - expect: { enabled: second }
  options are read, and selectors cleared:
    - expect: { options: { blockId: first, equals: ["Yes", "No"] } }
    - expect: { options: { blockId: empty, equals: [] } }
    - select: { blockId: first, value: "No" }
    - select: { blockId: tags, value: Red }
    - select: { blockId: tags, value: Blue }
    - clear: first
    - fill: { blockId: tags, value: "" }
    - expect: { state: { path: first, equals: null } }
    - expect: { state: { path: tags, equals: [] } }
    - open: scrolled
    - expect: { hidden: { text: Peru } }
    - click: { text: Chile }
    - expect: { value: { blockId: scrolled, equals: Chile } }
fails:
  reading options is no effect of the action before:
    steps: [{ click: { blockId: selects, self: true } }, { expect: { options: { blockId: first, equals: ["Yes", "No"] } } }, { expect: { effect: true } }]
    message: 'Expected the last action to change something: nothing changed: not the page, its state or its URL, and no call was made.'
  an option far down an open list is not hidden:
    steps: [{ open: scrolled }, { expect: { hidden: { text: Option 13 } } }]
    message: 'Expected control "Option 13" to be hidden: it is visible, and reads "Option 13".'
  options in another order:
    steps: [{ expect: { options: { blockId: tags, equals: [Red, Blue, Green] } } }]
    message: "Expected block \"tags\" to offer [\"Red\",\"Blue\",\"Green\"] but found [\"Red\",\"Green\",\"Blue\"].\nOnly the order differs."
  a misspelt label:
    steps: [{ select: { blockId: searched, value: Chili } }]
    message: 'Expected option "Chili" in the dropdown of block "searched": none of its 500 options is "Chili". Nearest: Chile.'
  an option that only the select before has:
    steps: [{ select: { blockId: first, value: "Yes" } }, { select: { blockId: empty, value: "No" } }]
    result: { state: { first: "Yes" } }
    message: 'Expected option "No" in the dropdown of block "empty": it has no options.'
