# Apps that are not Lowdefy, with blocks found by data-testid.
options: { blockSelector: '[data-testid="{id}"]' }
pages:
  page: |
    <style>@keyframes out { to { opacity: 0 } } .out { animation: out .8s } [role=menu]:not(.bar), [role=listbox] { position: absolute; background: #fff }</style>
    <div role="menu" class="bar"><button role="menuitem" onclick="log('bar')">Delete</button></div>
    <button data-testid="fruit" role="combobox" aria-expanded="false" aria-controls="list" onclick="list.hidden = false; this.ariaExpanded = true">Choose</button>
    <ul id="list" role="listbox" hidden onclick="log(event.target.textContent); this.hidden = true; previousElementSibling.ariaExpanded = false"><li role="option">Pear drops<li role="option">Pear</ul>
    <input data-testid="city" role="combobox" aria-expanded="false" aria-controls="cities" oninput="fetch('/answer?delay=80').then(() => { cities.innerHTML = '<li role=option>Oslo West<li role=option>Oslo'; this.ariaExpanded = true })">
    <ul id="cities" role="listbox" onclick="log(event.target.textContent); innerHTML = ''"></ul>
    <button data-testid="more" aria-haspopup="menu" onclick="menu.hidden = false">More</button>
    <div id="menu" role="menu" hidden><div role="menuitem" onclick="log('menu'); menu.hidden = true">Delete</div></div>
    <button data-testid="ask" onclick="$('sure').showModal()">Ask</button>
    <dialog id="sure" data-testid="sure"><h2>Are you sure?</h2><button onclick="parentNode.close()">Cancel</button><button onclick="log('dialog'); parentNode.close()">Delete</button></dialog>
    <button data-testid="aria" onclick="box.hidden = false">Aria</button>
    <div id="box" role="dialog" aria-modal="true" aria-label="Box" hidden style="position: fixed; inset: 0; background: #fff"><button onclick="log('aria'); box.hidden = true">Delete</button></div>
    <table data-testid="orders"><thead><tr><th>Customer<th data-field="total">Sum<th></thead><tr><td>Ada<td>5<td><button onclick="log(0)">Open</button><tr hidden><td>Gone<tr><td>Ben<td>7<td><button onclick="log(1)">Open</button></table>
    <button data-testid="toast" onclick="this.className = 'out'" onanimationend="this.remove(); log('unmounted')">Toast</button>
    <input data-testid="phone" onbeforeinput="event.preventDefault(); if (event.data?.length === 1) state.phone = value += (value.length === 3 ? '-' : '') + event.data">
    <input data-testid="digits" oninput="value = value.replace(/\D/g, '')">
    <div style="cursor: pointer" onclick="log('div')">Search</div><input aria-label="Search">
    <span data-event="pick" id="tag">Tag</span><span style="cursor: pointer" onclick="log('span')">Real</span><button onclick="log('button')">Real</button>
    <a href="/other" target="_blank">New tab</a>
    <script>$('tag').addEventListener('click', () => log('tag'))</script>
  other: <p data-testid="here">Other page</p>
  hidden: |
    <details><summary>More</summary><p data-testid="folded">Folded</p></details>
    <div role="tabpanel" hidden><p data-testid="tab">Tabbed</p></div>
    <div data-testid="card">Card <div style="opacity: 0"><p data-testid="ghost">Ghost</p></div></div>
    <label data-testid="radio"><input type="radio" style="opacity: 0; position: absolute" onchange="log('radio')"> Yes</label>
    <button data-testid="off" disabled>Off</button>
    <div style="position: relative"><button data-testid="masked">Masked</button><div class="mask" style="position: absolute; inset: 0"></div></div>
  odd: |
    <button data-testid='a.b"c\d]' onclick="log('id')">Id</button><button data-testid="名前 é" onclick="log('cjk')">Name</button>
    <button onclick="log('quotes')">Say "hi" \ it's</button><button onclick="log('nbsp')">Save&nbsp;now</button><button onclick="log('accent')">Cafe&#x301;</button>
    <button data-testid="shout" style="text-transform: uppercase" onclick="log('upper')">Send</button><button>Publish</button>
  stateless: <p>Nothing here</p>
passes:
  ARIA comboboxes, with a fixed list and with a search:
    - select: { blockId: fruit, value: Pear }
    - select: { blockId: city, value: Oslo }
    - expect: { state: { path: log, equals: [ Pear, Oslo ] } }
  a menu, a dialog element and an ARIA dialog come before the bar:
    - click: more
    - click: { text: Delete }
    - click: ask
    - expect: { visible: sure }
    - click: { text: Delete }
    - click: aria
    - click: { text: Delete }
    - click: { text: Delete }
    - expect: { state: { path: log, equals: [ menu, dialog, aria, bar ] } }
  an HTML table:
    - expect: { text: { blockId: orders, row: 1, column: Customer, contains: Ben } }
    - expect: { text: { blockId: orders, row: 1, column: total, contains: 7 } }
    - click: { blockId: orders, row: 1, text: Open }
    - expect: { state: { path: log, equals: [ 1 ] } }
  a component that unmounts on animationend:
    steps: [ { click: toast } ]
    result: { state: { log: [ unmounted ] } }
  a mask that only takes single keys:
    - fill: { blockId: phone, value: "5551234" }
    - expect: { state: { path: phone, equals: 555-1234 } }
  what only a handler makes clickable, when no real control matches:
    - click: { text: Search }
    - click: { text: Tag }
    - click: { text: Real }
    - expect: { state: { path: log, equals: [ div, tag, button ] } }
  a link that opens a new tab:
    - click: { text: New tab }
    - expect: { visible: here }
  a transparent radio under its label:
    pageId: hidden
    steps: [ { click: radio }, { expect: { state: { path: log, equals: [ radio ] } } } ]
  ids and texts are data:
    pageId: odd
    steps:
      - click: 'a.b"c\d]'
      - click: 名前 é
      - click: { text: 'Say "hi" \ it''s' }
      - click: { text: Save now }
      - click: { text: Café }
      - click: { text: Send }
      - click: { text: SEND }
      - expect: { state: { path: log, equals: [ id, cjk, quotes, nbsp, accent, upper, upper ] } }
fails:
  a closed dialog element:
    steps: [ { expect: { visible: sure } } ]
    message: 'Expected block "sure" to be visible: it is in a closed dialog.'
  a button behind a dialog:
    steps: [ { click: ask }, { click: more } ]
    message: 'Expected block "more" to be actionable: it is covered by the open dialog "Are you sure?" (controls: Cancel, Delete).'
  an option that is not there:
    steps: [ { select: { blockId: fruit, value: Paer } } ]
    message: 'Expected option "Paer" in the dropdown of block "fruit": none of its 2 options is "Paer". Nearest: Pear.'
  a row past the end:
    steps: [ { click: { blockId: orders, row: 2 } } ]
    message: 'Expected block "orders" row 2 to be actionable: the table has 2 rows, so there is no row 2 (rows count from 0).'
  a misspelt column:
    steps: [ { click: { blockId: orders, row: 0, column: Custmer } } ]
    message: 'Expected block "orders" row 0 column "Custmer" to be actionable: the table has no column "Custmer". Nearest: Customer.'
  a misspelt id:
    steps: [ { click: oders } ]
    message: 'Expected block "oders" to be actionable: No block "oders" on the page at <app>/page. Nearest: orders.'
  an input that discards the text:
    steps: [ { fill: { blockId: digits, value: a1b2 } } ]
    message: 'Expected block "digits" to be actionable: the input holds "12" instead of "a1b2".'
  a collapsed panel: { pageId: hidden, steps: [ { expect: { visible: folded } } ], message: 'Expected block "folded" to be visible: it is in a collapsed panel.' }
  a hidden tab: { pageId: hidden, steps: [ { expect: { visible: tab } } ], message: 'Expected block "tab" to be visible: it is in a tab that is not selected.' }
  a transparent parent: { pageId: hidden, steps: [ { expect: { visible: ghost } } ], message: 'Expected block "ghost" to be visible: it is under a transparent parent (opacity: 0).' }
  text under a transparent parent:
    {
      pageId: hidden,
      steps: [ { expect: { text: { blockId: card, contains: Ghost } } } ],
      message: 'Expected block "card" text to contain "Ghost" but found "Card".

        That text is there, but it is under a transparent parent (opacity: 0).'
    }
  a disabled button: { pageId: hidden, steps: [ { click: "off" } ], message: 'Expected block "off" to be actionable: it is disabled.' }
  a button behind a mask: { pageId: hidden, steps: [ { click: masked } ], message: 'Expected block "masked" to be actionable: it is covered by <div.mask>.' }
  only the letter case differs: { pageId: odd, steps: [ { click: { text: publish } } ], message: 'Expected control "publish" to be actionable: no visible control has the text "publish". Nearest: Publish (only the letter case differs).' }
  an id that would be a selector: { pageId: odd, steps: [ { click: 'x"], [data-testid="shout' } ], message: 'Expected block "x\"], [data-testid=\"shout" to be actionable: No block "x\"], [data-testid=\"shout" on the page at <app>/odd. Nearest: shout.' }
  null on a page with no state: { pageId: stateless, steps: [ { expect: { state: { path: a, equals: null } } } ], message: 'Expected state "a" to equal null: the page has no state to read: <app>/stateless is not a Lowdefy page and defines no window.journeyState.' }
  a path that is only in an escaped query value:
    urlQuery: { next: /orders }
    steps: [ { expect: { url: { contains: /orders } } } ]
    message: Expected url to contain "/orders" but found "<app>/page?next=%2Forders".
