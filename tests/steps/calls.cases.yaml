# expect.calls by URL, on a page that is not Lowdefy's.
pages:
  page: |
    <button id="bl-json" onclick="post('/answer?body={%22id%22:7}', JSON.stringify({ qty: 2, lines: [{ sku: 'a', n: 1 }] }))">JSON</button>
    <button id="bl-other" onclick="post('/answer', JSON.stringify({ qty: 3, lines: [] }))">Other</button>
    <button id="bl-parts" onclick="post('/answer', new FormData($('form')))">Parts</button>
    <button id="bl-query" onclick="fetch('/answer?qty=5')">Query</button>
    <button id="bl-moved" onclick="post('/answer?status=307&to=/answer?body=1', '{}')">Moved</button>
    <button id="bl-binary" onclick="post('/answer', new Uint8Array([255, 254, 0]))">Binary</button>
    <button id="bl-later" onclick="setTimeout(() => post('/answer', '{}'), 300)">Later</button>
    <form id="form" method="post" action="/other"><input name="qty" value="4"><input name="tag" value="x"><input name="tag" value="y"><button id="bl-submit">Send</button></form>
    <script>const post = (url, body) => fetch(url, { method: 'POST', body }).then((answer) => answer.text())</script>
  other: <p>Thanks</p>
passes:
  JSON, queries and both kinds of form, also after the page is left:
    - click: json
    - click: query
    - click: parts
    - click: submit
    - expect: { calls: { url: /answer, payload: { lines: [ { sku: a } ] }, response: { id: 7 }, count: 1 } }
    - expect: { calls: { url: /answer, payload: { qty: 5 } } }
    - expect: { calls: { url: /answer, payload: { qty: 4, tag: [ x, y ] } } }
    - expect: { calls: { url: /other, payload: { qty: 4 }, count: 1 } }
    - expect: { calls: { url: /answer, payload: { qty: 9 }, count: 0 } }
    - expect: { calls: { url: /answer, pageId: page, count: 3 } }
    - expect: { calls: { url: /answer, pageId: other, count: 0 } }
  a redirected call counts once, with its last answer:
    - click: moved
    - expect: { calls: { url: /answer, response: 1, count: 1 } }
    - expect: { calls: { url: /answer, count: 1 } }
  no calls of a URL that is nearly one that was called is doubtful:
    steps: [ { click: json }, { expect: { calls: { url: /anwser, count: 0 } } } ]
    warnings: [ doubtful ]
  no calls of an endpoint is doubtful with no config:
    steps: [ { expect: { calls: { endpoint: cancel, count: 0 } } } ]
    warnings: [ doubtful ]
fails:
  a call of another page:
    steps: [ { click: json }, { expect: { calls: { url: /answer, pageId: other } } } ]
    message: Expected url "/answer" of page "other" to have been called at least once but found 0.
  the nearest call's difference is shown:
    steps: [ { click: json }, { click: other }, { expect: { calls: { url: /answer, payload: { qty: 2, lines: [ { n: "1" } ] } } } } ]
    message: |-
      Expected url "/answer" to have been called at least once with payload {"qty":2,"lines":[{"n":"1"}]} but found 0.
      The nearest of 2 calls is number 1. Its payload differs. At "lines.0.n": expected "1", found 1. Only the type differs: expected a string, found a number. Write 1.
  a key that was not sent:
    steps: [ { click: json }, { expect: { calls: { url: /answer, payload: { order: 1 } } } } ]
    message: |-
      Expected url "/answer" to have been called at least once with payload {"order":1} but found 0.
      It was called once. Its payload differs. At "order": expected 1, found nothing. The keys there: qty, lines.
  another response:
    steps: [ { click: json }, { expect: { calls: { url: /answer, response: { id: 8 } } } } ]
    message: |-
      Expected url "/answer" to have been called at least once with response {"id":8} but found 0.
      It was called once. Its response differs. At "id": expected 8, found 7.
  another person's call:
    steps: [ { click: json }, { as: other }, { expect: { calls: { url: /answer } } } ]
    message: Expected url "/answer" to have been called at least once but found 0.
  no calls, with text for a number:
    steps: [ { click: json }, { expect: { calls: { url: /answer, payload: { qty: "2" }, count: 0 } } } ]
    message: 'Expected url "/answer" to have been called 0 times with payload {"qty":"2"}: a call matches but for a slip: it has the number 2 where the step has text.'
  no calls, with a misspelt key:
    steps: [ { click: json }, { expect: { calls: { url: /answer, payload: { qyt: 2, line: [ {} ] }, count: 0 } } } ]
    message: 'Expected url "/answer" to have been called 0 times with payload {"qyt":2,"line":[{}]}: a call matches but for a slip: it has no key "qyt", but "qty" holds that value.'
  no calls, when a body cannot be read:
    steps: [ { click: binary }, { expect: { calls: { url: /answer, payload: { qty: 2 }, count: 0 } } } ]
    message: 'Expected url "/answer" to have been called 0 times with payload {"qty":2}: a call was made, but its payload cannot be read: it is not text.'
  no calls, when one is still to come:
    steps: [ { click: later }, { expect: { calls: { url: /answer, count: 0 } } } ]
    message: Expected url "/answer" to have been called 0 times but found 1.
