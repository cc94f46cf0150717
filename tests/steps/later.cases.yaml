pages:
  page: |
    <style>.menu ul { display: none; position: absolute } .menu:hover ul { display: block }</style>
    <p id="bl-clock"></p><script>setInterval(() => { $('bl-clock').textContent = state.ticks = Math.random() }, 30)</script>
    <div id="bl-menu" class="menu" style="width: 80px">More<ul><li><button onclick="log('archive')">Archive</button></li></ul></div>
    <button id="bl-pop" popovertarget="tip">Why</button><div id="tip" popover>Because</div>
    <button id="bl-dead">Dead</button><button id="bl-locked" disabled>Locked</button>
    <button id="bl-count" onclick="log(event.detail)">Count</button>
    <button id="bl-paint" onclick="document.body.classList.toggle('dark')">Paint</button>
    <button id="bl-late" onclick="setTimeout(() => { $('bl-error').hidden = false; $('bl-note').textContent = 'Failed' }, 400)">Late</button>
    <button id="bl-stuck" onclick="fetch('/never')">Stuck</button>
    <button id="bl-dismiss" onclick="this.remove()">Dismiss</button>
    <button id="bl-boom" onclick="throw new Error('The boiler burst')">Boom</button>
    <button id="bl-call" onclick="fetch('/api/endpoints/stock/count', { method: 'POST' }).then((r) => r.text()).then(log)">Call</button>
    <button id="bl-send" onclick="mail({ to: 'ada@example.test', subject: 'Hello', text: 'Your code is 42' })">Send</button>
    <p id="bl-error" hidden>It went wrong</p><p id="bl-note">All  well</p><div id="bl-empty"></div>
    <label id="bl-zip">Zip <input value="01234"></label><label id="bl-terms"><input type="checkbox" checked>Terms</label>
    <div id="bl-secret"><input type="password" value="hunter22"></div>
    <div id="bl-country"><select aria-label="Country"><option value="cl">Chile</option></select></div>
    <table id="bl-orders"><tr><th>Item</th></tr><tr data-row-key="A-1"><td>Rope</td></tr><tr data-row-key="A-2"><td>Tar</td></tr></table>
    <label id="bl-file">Attach<input type="file" hidden onchange="this.files[0].text().then((text) => log(text.slice(0, 3)))"></label>
    <button id="bl-pick" onclick="Object.assign(document.createElement('input'), { type: 'file', multiple: true, onchange() { log(this.files.length) } }).click()">Pick</button>
    <div id="bl-unlabelled"><input></div>
  device: |
    <script>Object.assign(state, {
      loads: sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1,
      size: [innerWidth, innerHeight], dark: matchMedia('(prefers-color-scheme: dark)').matches,
      day: new Date().toLocaleDateString(), formatted: new Intl.DateTimeFormat().format(), hour: new Date().toISOString().slice(0, 13),
      isDate: new Date() instanceof Date && new Date(0).getTime() === 0,
    });
    const began = Date.now(); setTimeout(() => { state.runs = Date.now() - began >= 40 }, 50)</script>
passes:
  open, by hover and by click:
    - open: menu
    - click: { text: Archive }
    - expect: { state: { path: log, equals: [ archive ] } }
    - open: pop
    - expect: { visible: { text: Because } }
  a click count, a bare wait, a row key and recorded values:
    - click: { blockId: count, count: 3 }
    - wait: 1
    - expect: { state: { path: log, equals: [ 1, 2, 3 ], from: recorded } }
    - fill: { blockId: zip, value: "9", from: recorded }
    - expect: { text: { blockId: orders, rowKey: A-2, column: Item, equals: Tar } }
  negative checks and counts:
    - expect: { hidden: error }
    - expect: { hidden: { text: Archive } }
    - expect: { hidden: { blockId: orders, row: 2 } }
    - expect: { text: { blockId: note, notContains: Failed } }
    - expect: { text: { blockId: empty, notContains: Failed } }
    - expect: { text: { blockId: empty, equals: "" } }
    - expect: { text: { blockId: note, equals: All well } }
    - expect: { rows: { blockId: orders, count: 2 } }
    - click: dismiss
    - expect: { hidden: dismiss }
  values, and what takes input:
    - expect: { value: { blockId: zip, equals: "01234" } }
    - expect: { value: { blockId: terms, equals: true } }
    - expect: { value: { blockId: country, equals: Chile } }
    - expect: { value: { blockId: country, equals: cl } }
    - expect: { enabled: dead }
    - expect: { disabled: locked }
  an error that is claimed is no warning, even under strict:
    strict: true
    steps: [ { click: boom }, { expect: { error: boiler burst } } ]
  an effect on the state, the DOM or the server:
    - click: count
    - expect: { effect: true }
    - click: paint
    - expect: { effect: true }
    - click: send
    - expect: { effect: true }
    - goto: device
    - expect: { effect: true }
  a mock is one person's, and its calls are counted:
    - mock: { url: /endpoints/*/count, response: "7", delayMs: 50 }
    - click: call
    - mock: { url: /endpoints/, response: Down, status: 500 }
    - click: call
    - expect: { state: { path: log, equals: [ "7", Down ] } }
    - expect: { calls: { endpoint: stock/count, count: 2 } }
    - as: other
    - expect: { calls: { endpoint: stock/count, count: 0 } }
    - click: call
    - expect: { state: { path: log, equals: [ '<!doctype html><link rel="icon" href="data:,">Not found' ] } }
  mail, without leaving the page:
    - expect: { email: { to: ada@example.test, count: 0 } }
    - click: send
    - expect: { email: { to: ADA@example.test, subject: Hell, contains: code is 42, count: 1 } }
    - expect: { visible: send }
  uploads to a hidden input, and to one that a click makes:
    - upload: { blockId: file, files: LICENSE }
    - expect: { state: { path: log, equals: [ MIT ] } }
    - upload: { text: Pick, files: [ LICENSE, README.md ] }
    - expect: { state: { path: log, equals: [ MIT, 2 ] } }
  a target that is accessible:
    - expect: { accessible: zip }
  a device, a clock and a reload:
    pageId: device
    viewport: { width: 390, height: 844 }
    colorScheme: dark
    locale: de-DE
    timezone: Asia/Tokyo
    now: 2031-03-14T05:10
    steps:
      - reload: true
      - expect: { state: { path: runs, equals: true } }
    result: { state: { loads: 2, size: [ 390, 844 ], dark: true, day: 14.3.2031, formatted: 14.3.2031, hour: 2031-03-13T20, isDate: true } }
fails:
  open with no popup:
    steps: [ { open: dead } ]
    message: 'Expected block "dead" to open a popup: neither a hover nor a click opened one.'
  a double click on what is disabled:
    steps: [ { click: { blockId: locked, count: 2 } } ]
    message: 'Expected block "locked" to be actionable: it is disabled.'
  a row key that is not there:
    steps: [ { expect: { visible: { blockId: orders, rowKey: A-3 } } } ]
    message: 'Expected block "orders" row "A-3" to be visible: the table has no row with the key "A-3". Nearest: A-1, A-2.'
  hidden, when a timer shows it:
    steps: [ { click: late }, { expect: { hidden: error } } ]
    message: 'Expected block "error" to be hidden: it is visible, and reads "It went wrong".'
  hidden, of a misspelt block:
    steps: [ { expect: { hidden: eror } } ]
    message: 'Expected block "eror" to be hidden: No block "eror" on the page at <app>/page. Nearest: error.'
  hidden, of a misspelt column:
    steps: [ { expect: { hidden: { blockId: orders, row: 0, column: Itme } } } ]
    message: 'Expected block "orders" row 0 column "Itme" to be hidden: the table has no column "Itme". Nearest: Item.'
  hidden, while the action's request is unanswered:
    steps: [ { click: stuck }, { expect: { hidden: error } } ]
    message: |-
      Expected block "error" to be hidden: the page did not settle, so that cannot be judged. It is busy with: GET /never.
      The page did not settle. It was busy with: GET /never.
  notContains, when a timer writes it:
    steps: [ { click: late }, { expect: { text: { blockId: note, notContains: Failed } } } ]
    message: Expected block "note" text not to contain "Failed" but found "Failed".
  notContains, of a block that is not shown:
    steps: [ { expect: { text: { blockId: error, notContains: Failed } } } ]
    message: 'Expected block "error" text not to contain "Failed": it or a parent has display: none.'
  equals, with a part:
    steps: [ { expect: { text: { blockId: note, equals: All } } } ]
    message: Expected block "note" text to equal "All" but found "All well".
  another number of rows:
    steps: [ { expect: { rows: { blockId: orders, count: 3 } } } ]
    message: Expected block "orders" to have 3 rows but found 2.
  no rows, of a block with no table:
    steps: [ { expect: { rows: { blockId: note, count: 0 } } } ]
    message: 'Expected block "note" to have 0 rows: the block holds no grid or table.'
  another value:
    steps: [ { expect: { value: { blockId: zip, equals: 1234 } } } ]
    message: Expected block "zip" value to equal 1234 but found "01234".
  a box that is ticked:
    steps: [ { expect: { value: { blockId: terms, equals: false } } } ]
    message: Expected block "terms" value to equal false but found true.
  another password:
    steps: [ { expect: { value: { blockId: secret, equals: "" } } } ]
    message: 'Expected block "secret" value to equal "": it holds another password.'
  enabled:
    steps: [ { expect: { enabled: locked } } ]
    message: 'Expected block "locked" to be enabled: it is disabled.'
  disabled:
    steps: [ { expect: { disabled: dead } } ]
    message: 'Expected block "dead" to be disabled: it is enabled.'
  enabled, with no control:
    steps: [ { expect: { enabled: note } } ]
    message: 'Expected block "note" to be enabled: it has no control.'
  the error of an earlier action:
    steps: [ { click: boom }, { click: dead }, { expect: { error: boiler } } ]
    message: 'Expected the last action to cause an app error containing "boiler": it caused no app error.'
  another error:
    steps: [ { click: boom }, { expect: { error: kettle } } ]
    message: 'Expected the last action to cause an app error containing "kettle": it caused "Uncaught Error: The boiler burst.".'
  no effect, on a page that ticks by itself:
    steps: [ { click: dead }, { expect: { effect: true } } ]
    message: "Expected the last action to change something: nothing changed: not the page, its state or its URL, and no call was made."
  an effect, with no action:
    steps: [ { expect: { effect: true } } ]
    message: "Expected the last action to change something: no action of this person on this page comes before it."
  another number of calls:
    steps: [ { click: call }, { expect: { calls: { endpoint: stock/count, count: 2 } } } ]
    message: |-
      Expected endpoint "stock/count" to have been called 2 times but found 1.
      POST /api/endpoints/stock/count was answered with status 404.
  a mock that is never hit:
    steps: [ { click: call }, { mock: { url: /api/endpoints/stock/cuont, response: 1 } } ]
    message: |-
      Expected the mock of url "/api/endpoints/stock/cuont" to be hit: it was never hit.
      POST /api/endpoints/stock/count was answered with status 404.
  a mail that says something else:
    steps: [ { click: send }, { expect: { email: { to: ada@example.test, contains: "43" } } } ]
    message: 'Expected an email to "ada@example.test" that says "43": the newest reads "Your code is 42".'
  one mail too many:
    steps: [ { click: send }, { click: send }, { expect: { email: { to: ada@example.test, count: 1 } } } ]
    message: 'Expected exactly 1 email to "ada@example.test": 2 match; what arrived was "Hello" to ada@example.test; "Hello" to ada@example.test.'
  an upload with no input:
    steps: [ { upload: { blockId: dead, files: LICENSE } } ]
    message: 'Expected block "dead" to be actionable: it has no file input, and a click on it opened no file chooser.'
  two files for one:
    steps: [ { upload: { blockId: file, files: [ LICENSE, README.md ] } } ]
    message: 'Expected block "file" to be actionable: its input takes one file, and 2 were given.'
  an input with no label:
    steps: [ { expect: { accessible: unlabelled } } ]
    message: |-
      Expected block "unlabelled" to be accessible: axe-core found 1 serious or critical violation: label.
      label: Form elements must have labels. In unlabelled.
  a page that is not accessible:
    steps: [ { expect: { accessible: true } } ]
    message: |-
      Expected the page to be accessible: axe-core found 3 serious or critical violations: document-title, html-has-lang, label.
      document-title: Documents must have <title> element to aid in navigation. In html.
      html-has-lang: <html> element must have a lang attribute. In html.
      label: Form elements must have labels. In secret, unlabelled.
  a reload of a mail:
    steps: [ { click: send }, { email: { to: ada@example.test } }, { reload: true } ]
    message: "Expected a page to reload: the tab shows a mail."
  another device:
    pageId: device
    now: 2031-03-14T12:00:00Z
    steps: [ { expect: { state: { path: hour, equals: 2031-03-14T13 } } } ]
    message: Expected state "hour" to equal "2031-03-14T13" but found "2031-03-14T12".
