pages:
  page: |
    <nav role="menu" style="position: fixed; right: 0"><a role="menuitem" href="#" onclick="log('bar')">Delete</a></nav>
    <div id="bl-top"><button onclick="log('draft')">Save draft</button><button onclick="log('top')">Save</button></div>
    <div id="bl-bottom"><button hidden>Save</button><button onclick="log('bottom')">Save</button></div>
    <button aria-label="Settings" onclick="log('settings')">⚙</button>
    <h2>Open invoices</h2><p>Two are <span onclick="log('overdue')">Overdue today</span></p>
    <div id="bl-lines"><table><thead><tr><th data-field="item">Name<th>Do</thead>
      <tr><td>Kelp<td><button onclick="log('edit 0')">Edit</button><tr><td>Salt<td><button onclick="log('edit 1')">Edit</button></table></div>
    <button onclick="$('ask').showModal()">Ask</button>
    <dialog id="ask"><h2>Are you sure?</h2><button onclick="log('dialog')">Delete</button><button onclick="$('menu').hidden = false">More</button>
      <div id="menu" role="menu" hidden style="position: absolute; top: 0; background: white"><button role="menuitem" onclick="log('menu')">Delete</button></div></dialog>
passes:
  blockId, text, containing and nth:
    - click: { blockId: top, text: Save }
    - click: { blockId: bottom }
    - click: { text: Save, nth: 1 }
    - click: { text: Settings }
    - click: { containing: OVERDUE }
    - click: { blockId: top, nth: 1 }
    - expect: { visible: { text: Open invoices } }
    - expect: { state: { path: log, equals: [ top, bottom, bottom, settings, overdue, top ] } }
  row and column:
    - click: { blockId: lines, row: 1, text: Edit }
    - expect: { text: { blockId: lines, row: 0, column: item, contains: Kelp } }
    - expect: { state: { path: log, equals: [ edit 1 ] } }
  the front-most layer wins:
    - click: { text: Delete }
    - click: { text: Ask }
    - click: { text: Delete }
    - click: { text: More }
    - click: { text: Delete }
    - expect: { state: { path: log, equals: [ bar, dialog, menu ] } }
  the first of several is taken, with a warning:
    steps: [ { click: { text: Save } }, { expect: { state: { path: log, equals: [ top ] } } } ]
    warnings: [ ambiguous-target ]
fails:
  blockId keeps the search inside:
    steps: [ { click: { blockId: bottom, text: Save draft } } ]
    message: 'Expected block "bottom" control "Save draft" to be actionable: no visible control has the text "Save draft". Nearest: Save.'
  text is the whole text:
    steps: [ { click: { text: Open } } ]
    message: 'Expected control "Open" to be actionable: no visible control has the text "Open". Controls: Delete, Save draft, Save, Settings, Edit, Ask. text is the whole text; for a part of it, use containing.'
  text that is no control:
    steps: [ { click: { text: Open invoices } } ]
    message: 'Expected control "Open invoices" to be actionable: "Open invoices" is plain text, not a control. To click it all the same, use containing.'
  containing:
    steps: [ { expect: { visible: { containing: Overdew today } } } ]
    message: 'Expected text containing "Overdew today" to be visible: no visible text contains "Overdew today". Nearest: Overdue today.'
  nth counts only what is visible:
    steps: [ { click: { text: Save, nth: 2 } } ]
    message: 'Expected control "Save" (nth 2) to be actionable: there are 2 visible matches, so there is no nth 2 (nth counts from 0).'
  row:
    steps: [ { click: { blockId: lines, row: 2 } } ]
    message: 'Expected block "lines" row 2 to be actionable: the table has 2 rows, so there is no row 2 (rows count from 0).'
  another row's text:
    steps: [ { expect: { text: { blockId: lines, row: 0, contains: Salt } } } ]
    message: Expected block "lines" row 0 text to contain "Salt" but found "Kelp Edit".
  column:
    steps: [ { expect: { text: { blockId: lines, row: 0, column: items, contains: Kelp } } } ]
    message: 'Expected block "lines" row 0 column "items" text to contain "Kelp": the table has no column "items". Nearest: item.'
  the page behind a dialog:
    steps: [ { click: { text: Ask } }, { click: top } ]
    message: 'Expected block "top" to be actionable: it is covered by the open dialog "Are you sure?" (controls: Delete, More).'
