pages:
  page: |
    <label id="bl-name">Name <input value="A" onkeydown="log(event.key)"></label>
    <label id="bl-secret">Secret <input type="password"></label>
    <label id="bl-fixed">Fixed <input readonly></label>
    <p oncontextmenu="log('menu'); return false" onclick="log('left')">report.txt</p>
    <button id="bl-delete" onclick="log(confirm('Delete it?'))">Delete</button>
    <button id="bl-rename" onclick="log(prompt('New name?', 'old'))">Rename</button>
    <button id="bl-warn" onclick="alert('Careful')">Warn</button>
    <button disabled>Locked</button>
  scanner: |
    <p id="bl-code"></p><script>onkeydown = ({ key }) => { $('bl-code').textContent += key }</script>
  board: |
    <p draggable="true" ondragstart="event.dataTransfer.setData('text', 'card'); $('bl-bin').hidden = false">Card</p>
    <p>Pinned</p>
    <p id="bl-bin" hidden ondragover="return false" ondrop="log('binned')">Bin</p>
    <div style="height: 2000px"></div>
    <div id="bl-done" style="height: 90px" ondragover="return false" ondrop="log(event.dataTransfer.getData('text'))">Done <button>Add</button></div>
  refusing: <p draggable="true">Card</p><p>Wall</p>
passes:
  type adds keys at the focus:
    steps:
      - click: name
      - press: End
      - type: "dé\thunter22"
      - expect: { value: { blockId: name, equals: Adé } }
      - expect: { state: { path: log, equals: [End, d, é, Tab] } }
  a page's own key handler takes typed text:
    pageId: scanner
    steps: [{ type: 4711 }, { expect: { text: { blockId: code, equals: 4711 } } }]
  the right button, and answers to confirms and prompts, with no warning:
    - click: { text: report.txt, button: right }
    - click: { blockId: delete, dialog: dismiss }
    - click: { blockId: delete, dialog: accept }
    - click: { blockId: rename, dialog: { answer: new } }
    - click: { blockId: rename, dialog: accept }
    - click: { blockId: rename, dialog: dismiss }
    - expect: { state: { path: log, equals: [menu, false, true, new, old, null] } }
  an answer is for its own click alone:
    steps:
      - click: { blockId: delete, dialog: dismiss }
      - click: delete
      - expect: { state: { path: log, equals: [false, true] } }
    warnings: [dialog]
  a native drag, to a place that appears with it and to one far down:
    pageId: board
    steps:
      - drag: { text: Card, to: bin }
      - drag: { text: Card, to: done }
      - expect: { state: { path: log, equals: [binned, card] } }
  a drop that changes nothing is doubtful:
    pageId: refusing
    steps: [{ drag: { text: Card, to: { text: Wall } } }]
    warnings: [doubtful]
fails:
  type with nothing in focus:
    steps: [{ type: Ada }]
    message: 'Expected something to take the typed text: nothing has the focus, and the keys changed nothing. Click a field first, or use fill.'
  type in a read-only field:
    steps: [{ click: fixed }, { type: Ada }]
    message: 'Expected something to take the typed text: the field that has the focus is read-only.'
  the right button on a disabled control:
    steps: [{ click: { text: Locked, button: right } }]
    message: 'Expected control "Locked" to be actionable: it is disabled.'
  an alert is no confirm:
    steps: [{ click: { blockId: warn, dialog: dismiss } }]
    message: "Expected block \"warn\" to open a native confirm or prompt: only the alert \"Careful\" opened.\nAccepted the alert \"Careful\"."
  a confirm takes no text:
    steps: [{ click: { blockId: delete, dialog: { answer: yes please } } }]
    message: 'Expected block "delete" to open a native prompt: the confirm "Delete it?" opened, which takes no text, and was dismissed.'
  dragging what cannot be dragged:
    pageId: board
    steps: [{ drag: { text: Pinned, to: done } }]
    message: 'Expected control "Pinned" to be dragged to block "done": nothing was picked up. If it has a handle, make that the target.'
  dragging to a place that is not there:
    pageId: board
    steps: [{ drag: { text: Card, to: { text: Archive } } }]
    message: 'Expected control "Card" to be dragged to control "Archive": as for the place to drop it, no visible element has the text "Archive".'
