# Targets as a person names them, on a page with no test ids.
pages:
  page: |
    <header><nav><a href="#in" onclick="log('link')">Sign In</a></nav></header>
    <form onsubmit="log('form'); return false">
      <label>Email <span>*</span><input oninput="state.email = value"><small>We never share it</small></label>
      <input placeholder="Search" oninput="state.search = value">
      <table><tr><td>Town:</td><td><input oninput="state.town = value"></td></tr></table>
      <label for="size">Size</label><select id="size"><option>Small<option>Large</select>
      <fieldset><legend>Speed</legend><label><input type="radio" name="s">Slow</label><label><input type="radio" name="s">Fast</label></fieldset>
      <input type="checkbox"> I agree
      <button>Sign In</button>
    </form>
    <section><h2>Billing</h2><label>Street <input oninput="state.billing = value"></label></section>
    <section><h2>Shipping</h2><label>Street <input oninput="state.shipping = value"></label></section>
    <dl><dt>Total</dt><dd>R 12</dd></dl>
    <dialog id="ask" aria-label="Ask"><button onclick="log('ok'); $('ask').close()">OK</button></dialog>
    <button onclick="log('page')">OK</button><button class="opener" onclick="$('ask').show()"><i class="fa fa-gear">⚙</i></button>
  rows: |
    <table><caption>Staff</caption><thead><tr><th>Name<th>Role<th></thead>
      <tr><td>Ada<td>Admin<td><button onclick="log('Ada')">Remove</button>
      <tr><td>Grace<td>Clerk<td><button onclick="log('Grace')">Remove</button> <input type="checkbox" aria-label="Away">
      <tr><td>Edsger<td>Owner<td></table>
    <table aria-label="Guests"><tr><td>Linus</table>
    <div><div class="card"><b>Ladder</b><button onclick="log('Ladder')">Lend</button></div><div class="card"><b>Saw</b></div></div>
    <ol aria-label="Basket"></ol>
  widgets: |
    <input placeholder="Find" oninput="state.find = value"><button aria-label="Find">?</button>
    <div role="combobox" aria-controls="tags" onclick="$('tags').hidden = event.target !== this">Labels
      <div id="tags" role="listbox" hidden style="position: absolute"><a class="item" onclick="log('bug')">bug</a></div></div>
    <div style="width: 20px; height: 20px; margin-top: 40px; background: red"><div style="position: absolute; width: 1px; height: 1px; overflow: hidden">
      <input type="range" aria-label="Opacity" oninput="state.opacity = value"></div></div>
  admin: |
    <table><tr><th>Books<td><a href="#">Add</a></table>
    <table><tr><th>Title<th>Price<tr><td>Emma<td>12</table>
    <label for="soft">Binding:</label><div><label><input id="soft" type="radio" name="b">Paperback</label><label><input type="radio" name="b">Hardback</label></div>
    <a href="#" onclick="log('calendar')"><span title="Choose a Date" style="padding: 8px; background: grey"></span></a>
  blank: ""
passes:
  a pattern is tried on each match by itself:
    - expect: { text: { role: heading, matches: ^Shipping$ } }
  enabled warns of a tie:
    steps: [ { expect: { enabled: { label: Street } } } ]
    warnings: [ ambiguous-target ]
  fields by label, placeholder, caption and group:
    steps:
      - fill: { label: Email, value: ada@example.test }
      - fill: { label: Search, value: rope }
      - fill: { role: form, label: Town, value: Oslo }
      - fill: { label: Street, near: Shipping, value: Quay 1 }
      - select: { label: Size, value: Large }
      - select: { label: Speed, value: Fast }
      - click: { label: I agree }
      - expect: { value: { label: "Size:", equals: Large } }
      - expect: { value: { label: Speed, equals: Fast } }
      - expect: { value: { role: checkbox, equals: true } }
      - expect: { text: { label: Total, equals: R 12 } }
      - expect: { count: { role: textbox, equals: 5 } }
    result: { state: { email: ada@example.test, search: rope, town: Oslo, shipping: Quay 1 } }
  a role narrows a match, or says where to search:
    steps:
      - click: { text: Sign In, role: button }
      - click: { role: navigation, text: Sign In }
      - expect: { hidden: { role: dialog } }
      - click: { label: gear }
      - expect: { visible: { role: dialog, label: Ask } }
      - click: { role: dialog, text: OK }
      - click: { css: .opener }
      - expect: { text: { role: dialog, equals: OK } }
    result: { state: { log: [ form, link, ok ] } }
  a tie gives the target of each:
    steps: [ { click: { text: Sign In } }, { fill: { label: Street, value: a } } ]
    warnings: [ ambiguous-target, ambiguous-target ]
    result:
      warnings:
        - message: '2 elements match control "Sign In"; the first was taken. Say which with nth or blockId. They are: { text: "Sign In", role: link }, { text: "Sign In", role: button }.'
        - message: '2 elements match control labelled "Street"; the first was taken. Say which with nth or blockId. They are: { label: "Street", near: "Billing" }, { label: "Street", near: "Shipping" }.'
  a field before its button, a list with no roles, and a hidden range:
    pageId: widgets
    steps:
      - fill: { label: Find, value: rope }
      - fill: { label: Opacity, value: 75 }
      - select: { label: Labels, value: bug }
    result: { state: { find: rope, opacity: "75", log: [ bug ] } }
  the table that has the column, a group by its first button's caption, and an icon's tooltip:
    pageId: admin
    steps:
      - expect: { text: { role: table, containing: Emma, column: Price, equals: 12 } }
      - select: { label: Binding, value: Hardback }
      - expect: { value: { label: Binding, equals: Hardback } }
      - click: { label: Choose a Date }
    result: { state: { log: [ calendar ] } }
  rows and cards, by what is near:
    pageId: rows
    steps:
      - click: { text: Remove, near: Grace }
      - click: { role: button, near: Ladder }
      - click: { role: grid, label: Staff, row: 0, text: Remove }
      - click: { role: grid, label: Away, row: 1, near: Staff }
      - expect: { value: { label: Away, equals: true } }
      - expect: { text: { role: grid, label: Guests, row: 0, equals: Linus } }
      - expect: { text: { label: Staff, containing: Edsger, column: Role, equals: Owner } }
      - expect: { rows: { label: Staff, count: 3 } }
      - expect: { hidden: { text: Remove, near: Edsger } }
      - expect: { text: { role: list, notContains: Ada } }
      - expect: { text: { label: Basket, notContains: Ada } }
      - expect: { rows: { role: list, label: Basket, count: 0 } }
    result: { state: { log: [ Grace, Ladder, Ada ] } }
fails:
  a pattern does not run from one match into the next:
    steps: [ { expect: { text: { role: heading, matches: Billing Shipping } } } ]
    message: Expected a heading text to match /Billing Shipping/ but found "Billing".
  a misspelt label:
    steps: [ { fill: { label: Emial, value: a } } ]
    message: 'Expected control labelled "Emial" to be actionable: no visible control has the label "Emial". Nearest: { label: "Email" }.'
  a label is a whole name:
    steps: [ { expect: { visible: { label: Mail } } } ]
    message: 'Expected control labelled "Mail" to be visible: no visible control has the label "Mail". Nearest: { label: "Email" }, { label: "Size" }.'
  the text of another role:
    steps: [ { click: { text: OK, role: link } } ]
    message: 'Expected link "OK" to be actionable: no visible link has the text "OK". Nearest: { text: "OK" }.'
  a text that is a placeholder:
    steps: [ { click: { text: Town } } ]
    message: 'Expected control "Town" to be actionable: no visible control has the text "Town". Controls: Sign In, Email *We never share it, Small, Slow, Fast, Street, OK, ⚙. text is the whole text; for a part of it, use containing. It is the label of: { label: "Town" }.'
  a container that is closed:
    steps: [ { click: { role: dialog, text: OK } } ]
    message: 'Expected the dialog control "OK" to be actionable: no such dialog is visible. The containers here: banner, navigation, form, table, group, region.'
  a selector that matches only what is hidden:
    steps: [ { expect: { visible: { css: dialog button } } } ]
    message: 'Expected css "dialog button" to be visible: it is in the page, but it is in a closed dialog.'
  a row does not borrow its neighbour's button:
    pageId: rows
    steps: [ { click: { text: Remove, near: Edsger } } ]
    message: 'Expected control "Remove" near "Edsger" to be actionable: the row or card of "Edsger" has none. Others: { text: "Remove", near: "Ada" }, { text: "Remove", near: "Grace" }.'
  nor does a card:
    pageId: rows
    steps: [ { expect: { visible: { text: Lend, near: Saw } } } ]
    message: 'Expected control "Lend" near "Saw" to be visible: the row or card of "Saw" has none. Others: { text: "Lend" }.'
  every grid of that role is read:
    pageId: rows
    steps: [ { expect: { text: { role: grid, notContains: Linus } } } ]
    message: 'Expected the grid text not to contain "Linus" but found "Linus".'
  every match of a role is read:
    pageId: rows
    steps: [ { expect: { text: { role: row, notContains: Grace } } } ]
    message: 'Expected a row text not to contain "Grace" but found "Grace Clerk Remove".'
  a misspelt list is not taken for empty:
    pageId: rows
    steps: [ { expect: { rows: { role: list, label: Baskett, count: 0 } } } ]
    message: 'Expected the list control labelled "Baskett" to have 0 rows: no such list is visible. The containers here: table.'
  a dropdown's own name is no value:
    pageId: widgets
    steps: [ { expect: { value: { label: Labels, equals: Labels } } } ]
    message: 'Expected control labelled "Labels" value to equal "Labels": it shows its own name, which is no value.'
  a list with no roles is not empty:
    pageId: widgets
    timeout: 2000
    steps: [ { expect: { options: { label: Labels, equals: [] } } } ]
    message: "Expected control labelled \"Labels\" to offer [] but found [\"bug\"].

      Not expected: \"bug\"."
  the rows of one of several tables:
    pageId: admin
    steps: [ { expect: { rows: { role: table, count: 1 } } } ]
    message: 'Expected the table to have 1 row: 2 grids or lists match. Say which with label or nth.'
  a role is not taken for absent on a blank page:
    pageId: blank
    steps: [ { expect: { hidden: { role: dialog } } } ]
    message: 'Expected the dialog to be hidden: the page is blank, so that proves nothing.'
