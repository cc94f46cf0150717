# What a person reads: generated text, invisible marks, shadow roots, frames and tables with spans.
pages:
  page: |
    <style>[data-state]::before { content: attr(data-state) ' ' } label::after { content: ' *' } .count::after { content: '3' }</style>
    <script>document.write('<span>filler </span>'.repeat(450))</script>
    <p id="bl-invoice" data-state="Overdue">Invoice 4</p><label id="bl-label">Name</label>
    <button class="count" onclick="log('inbox')">Inbox</button>
    <p id="bl-greeting">Hello &#x2067;Noor&#x2069;&lrm;</p>
    <div id="bl-open"><template shadowrootmode="open">Dear <slot name="who"></slot><p hidden><slot></slot></p></template><b slot="who">Ada</b>Unshown</div>
    <div><template shadowrootmode="closed">Out of stock</template></div>
    <div id="bl-closed"></div>
    <script>$('bl-closed').attachShadow({ mode: 'closed' }).innerHTML = '<p>Card declined</p><input id="bl-pin"><button onclick="log(previousSibling.value)">Retry</button>'</script>
    <select id="bl-size"><option value="2">1<option value="3">2</select>
    <select id="bl-land"><option>Choose<option>🇳🇴 Norway<option>🇸🇪 Sweden</select>
    <table id="bl-stock">
      <thead><tr><th rowspan="2">Depot<th colspan="2">May<th colspan="2">June<tr><th>In<th>Out<th>In<th>Out
      <tbody><tr><td rowspan="2">East<td>1<td>2<td>3<td>4<tr><td colspan="2">closed<td>7<td>8<tr><td>West<td>9<td>10<td>11<td>12
    </table>
  framed: |
    <div id="bl-near"><iframe srcdoc="<p>Same origin</p><p hidden>Unshown</p>"></iframe></div>
    <div id="bl-far"><iframe id="far"></iframe></div><iframe hidden srcdoc="Put away"></iframe>
    <script>far.src = location.origin.replace('127.0.0.1', 'localhost') + '/inner'</script>
  inner: <p id="out">Paying</p><script>fetch('/answer?delay=300').then(() => (out.textContent = 'Payment failed'))</script>
  crashed: <div id="bl-pay"><iframe src="/answer?status=500&type=text/html&body=Sorry"></iframe></div>
  sealed: <p>Preview</p><iframe sandbox srcdoc="Unreadable"></iframe>
passes:
  generated words are read: [ { expect: { text: { blockId: invoice, equals: Overdue Invoice 4 } } }, { expect: { visible: { containing: overdue } } } ]
  a generated mark is decoration: [ { expect: { text: { blockId: label, equals: Name } } } ]
  a generated count is not part of a button's name: { steps: [ { click: { text: Inbox } } ], result: { state: { log: [ inbox ] } } }
  direction marks are not read: [ { expect: { text: { blockId: greeting, equals: Hello Noor } } } ]
  a shadow root is read through its slots: [ { expect: { text: { blockId: open, equals: Dear Ada } } } ]
  controls in a closed shadow root work:
    steps: [ { fill: { blockId: pin, value: 1234 } }, { click: { text: Retry } } ]
    result: { state: { log: [ "1234" ] } }
  frames of any origin are read:
    pageId: framed
    steps: [ { expect: { text: { blockId: near, equals: Same origin } } }, { expect: { visible: { text: Payment failed } } }, { expect: { hidden: { text: Put away } } } ]
  an option that starts with an emoji: [ { select: { blockId: land, value: 🇸🇪 Sweden } }, { expect: { value: { blockId: land, equals: 🇸🇪 Sweden } } } ]
  cells keep their columns under spans:
    - expect: { text: { blockId: stock, row: 1, column: Depot, equals: East } }
    - expect: { text: { blockId: stock, row: 1, column: May Out, equals: closed } }
    - expect: { text: { blockId: stock, row: 1, column: June In, equals: 7 } }
    - expect: { text: { blockId: stock, row: 1, equals: East closed 7 8 } }
    - expect: { text: { blockId: stock, row: 2, column: Out, equals: 10 } }
fails:
  generated words are not absent: { steps: [ { expect: { text: { blockId: invoice, notContains: Overdue } } } ], message: Expected block "invoice" text not to contain "Overdue" but found "Overdue Invoice 4". }
  direction marks do not hide a name: { steps: [ { expect: { text: { blockId: greeting, notContains: Hello Noor } } } ], message: Expected block "greeting" text not to contain "Hello Noor" but found "Hello Noor". }
  text in a closed shadow root is not hidden: { steps: [ { expect: { hidden: { containing: declined } } } ], message: 'Expected text containing "declined" to be hidden: it is visible, and reads "Card declined".' }
  text that another origin's frame is about to show is not hidden: { pageId: framed, timeout: 2000, steps: [ { expect: { hidden: { containing: failed } } } ], message: 'Expected text containing "failed" to be hidden: it is visible, and reads "Payment failed".' }
  nor is text in one that the HTML declares: { steps: [ { expect: { hidden: { containing: Out of stock } } } ], message: 'Expected text containing "Out of stock" to be hidden: it is visible, and reads "Out of stock".' }
  an error page in a frame proves nothing:
    {
      pageId: crashed,
      steps: [ { expect: { text: { blockId: pay, notContains: Declined } } } ],
      message: 'Expected block "pay" text not to contain "Declined": it holds a frame that cannot be read, or that shows an error page.

        GET /answer was answered with status 500.'
    }
  a frame that cannot be read proves nothing: { pageId: sealed, steps: [ { expect: { hidden: { text: Unreadable } } } ], message: 'Expected control "Unreadable" to be hidden: it holds a frame that cannot be read, or that shows an error page. Give the blockId of where it would be.' }
  one option's value is not another's label: { steps: [ { expect: { value: { blockId: size, equals: 2 } } } ], message: Expected block "size" value to equal 2 but found "1". }
  the cell beside a span is not its column's: { steps: [ { expect: { text: { blockId: stock, row: 1, column: June In, equals: 8 } } } ], message: Expected block "stock" row 1 column "June In" text to equal "8" but found "7". }
