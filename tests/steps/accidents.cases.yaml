# Ways in which a check could pass without proving anything.
pages:
  page: |
    <div id="bl-bar"><button>One</button><button onmouseenter="this.style.color = 'red'">Two</button></div>
    <button id="bl-save" onclick="fetch('/never', { method: 'POST' })">Save</button><p id="bl-error" hidden>Failed</p>
    <a id="bl-link" href="/other">Other</a><div id="bl-name"><input onblur="this.className = 'touched'"></div>
    <p id="bl-item">Ben</p><p id="bl-item">Ada</p><img src="/rates.png">
    <div id="bl-virtual" role="grid" aria-rowcount="500"><div role="row"><span role="gridcell">First</span></div></div>
    <div id="bl-split"><table><tr><th>Item</th></tr></table><table><tr><th scope="row">Rope</th></tr></table></div>
    <div id="bl-sealed"><template shadowrootmode="open">Inside</template></div>
    <form method="post" action="/pay"><button id="bl-pay">Pay</button></form>
    <script>if (document.cookie.includes(btoa('{"id":"guest"').slice(0, 16))) throw new Error('Guests break it')</script>
  other: Other
passes:
  a form's post is mocked:
    - mock: { url: /pay, response: Paid by mock }
    - click: pay
    - expect: { visible: { containing: Paid by mock } }
fails:
  hidden, of a block's second control:
    steps: [ { expect: { hidden: { blockId: bar, nth: 1 } } } ]
    message: 'Expected block "bar" (nth 1) to be hidden: it is visible, and reads "Two".'
  hidden, while an earlier action's post is unanswered:
    steps: [ { click: save }, { click: bar }, { expect: { hidden: error } } ]
    message: 'Expected block "error" to be hidden: the page did not settle, so that cannot be judged. It is busy with: POST /never.'
  hidden, of a shadow root:
    steps: [ { expect: { hidden: sealed } } ]
    message: 'Expected block "sealed" to be hidden: it is visible.'
  hidden, of a row that is not rendered:
    steps: [ { expect: { hidden: { blockId: virtual, row: 300 } } } ]
    message: 'Expected block "virtual" row 300 to be hidden: the table does not render row 300.'
  notContains, in a block's second appearance:
    steps: [ { expect: { text: { blockId: item, notContains: Ada } } } ]
    message: Expected block "item" text not to contain "Ada" but found "Ada".
  notContains, in a shadow root:
    steps: [ { expect: { text: { blockId: sealed, notContains: Inside } } } ]
    message: 'Expected block "sealed" text not to contain "Inside": it holds an iframe or a shadow root, whose text cannot be read.'
  the rendered rows of a virtual table:
    steps: [ { expect: { rows: { blockId: virtual, count: 1 } } } ]
    message: Expected block "virtual" to have 1 row but found 500.
  no rows, under a header of its own:
    steps: [ { expect: { rows: { blockId: split, count: 0 } } } ]
    message: Expected block "split" to have 0 rows but found 1.
  open, on a link:
    steps: [ { open: link } ]
    message: 'Expected block "link" to open a popup: a click on it led to <app>/other.'
  an effect of hovering, or of leaving an input:
    steps: [ { fill: { blockId: name, value: a } }, { click: { text: Two } }, { expect: { effect: true } } ]
    message: "Expected the last action to change something: nothing changed: not the page, its state or its URL, and no call was made."
  a mock that only an image fits:
    mocks: [ { url: rates, response: 1 } ]
    steps: []
    message: 'Expected the mock of url "rates" to be hit: it was never hit.'
  somebody else's error:
    people: { guest: { id: guest } }
    steps: [ { click: bar }, { as: guest }, { as: main }, { expect: { error: Guests break it } } ]
    message: |-
      Expected the last action to cause an app error containing "Guests break it": it caused no app error.
      Uncaught Error: Guests break it.
  hidden, on a page that does not exist:
    steps: [ { goto: othre }, { expect: { hidden: { text: Delete } } } ]
    message: |-
      Expected control "Delete" to be hidden: the app has no page <app>/othre, so that proves nothing.
      <app>/othre was answered with status 404.
  notContains, of what an input holds:
    steps: [ { fill: { blockId: name, value: Ada } }, { expect: { text: { blockId: name, notContains: Ada } } } ]
    message: "Expected block \"name\" text not to contain \"Ada\": its input holds that. For an input's value, use expect.value."
