# matches, and remember.
pages:
  page: |
    <title>Order 41 of 50</title>
    <p id="bl-note" style="text-transform: uppercase">Your reference is   tw-0042</p><p id="bl-empty"></p>
    <p id="bl-long">aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!</p>
    <label id="bl-code">Code <input value="AB-12"></label><label id="bl-copy">Copy <input></label>
    <div id="bl-card"><b>Total 12</b> <input aria-label="Note"></div>
    <button id="bl-call" onclick="fetch('/answer')">Call</button>
    <script>Object.assign(state, { total: 1, order: { id: 'o-7' } })</script>
journey: { urlQuery: { id: Zoë 7 } }
passes:
  every form of matches:
    - expect: { text: { blockId: note, matches: '^YOUR REFERENCE IS TW-\d{4}$' } }
    - expect: { text: { blockId: note, matches: 'tw-\d{4}$' } }
    - expect: { text: { blockId: empty, matches: '^$' } }
    - expect: { value: { blockId: code, matches: '^[A-Z]{2}-\d+$' } }
    - expect: { url: { matches: 'id=Zoë \d$' } }
    - expect: { title: { matches: '^Order \d+' } }
    - expect: { state: { path: total, matches: '^\d+$' } }
  remembered values stand in later steps, for everybody:
    - remember: { as: reference, blockId: note, match: 'TW-(\d+)' }
    - remember: { as: code, blockId: code }
    - remember: { as: card, blockId: card, containing: Total }
    - remember: { as: order, state: order }
    - remember: { as: page, url: true, match: '/(\w+)\?' }
    - remember: { as: once, state: total, match: '\d' }
    - as: other
    - goto: { pageId: { _remembered: page }, urlQuery: { order: { _remembered: order.id } } }
    - expect: { url: { contains: order=o-7 } }
    - fill: { blockId: copy, value: { _remembered: reference } }
    - expect: { value: { blockId: copy, equals: "0042" } }
    - fill: { blockId: copy, value: { _remembered: card } }
    - expect: { value: { blockId: copy, equals: Total 12 } }
    - expect: { value: { blockId: code, equals: { _remembered: code } } }
    - expect: { state: { path: order, equals: { _remembered: order } } }
    - click: call
    - expect: { calls: { url: /answer, count: { _remembered: once } } }
fails:
  other text:
    steps: [ { expect: { text: { blockId: note, matches: '\d{5}' } } } ]
    message: Expected block "note" text to match /\d{5}/ but found "YOUR REFERENCE IS TW-0042".
  another value:
    steps: [ { expect: { value: { blockId: code, matches: '^\d' } } } ]
    message: Expected block "code" value to match /^\d/ but found "AB-12".
  another URL:
    steps: [ { expect: { url: { matches: /orders } } } ]
    message: Expected url to match //orders/ but found "<app>/page?id=Zo%C3%AB+7".
  another title:
    steps: [ { expect: { title: { matches: ^Invoice } } } ]
    message: Expected title to match /^Invoice/ but found "Order 41 of 50".
  anything at all, in state that is missing:
    steps: [ { expect: { state: { path: totl, matches: '.*' } } } ]
    message: |-
      Expected state "totl" to match /.*/ but found undefined.
      The state has no key "totl". Nearest: total.
  anything at all, in a block that is missing:
    steps: [ { expect: { text: { blockId: nowhere, matches: '.*' } } } ]
    message: 'Expected block "nowhere" text to match /.*/: No block "nowhere" on the page at <app>/page?id=Zo%C3%AB+7. Its blocks: note, empty, long, code, copy, card, call.'
  a pattern that would never end:
    steps: [ { expect: { text: { blockId: long, matches: '^(a+)+$' } } } ]
    message: 'Expected the pattern "^(a+)+$" to be searched for: it took over 250 ms on "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!". Remove the repeats within repeats, such as (a+)+.'
  nothing to remember:
    steps: [ { remember: { as: copy, blockId: copy } } ]
    message: Expected block "copy" to have a value, to remember as "copy" but found "".
  no match to remember:
    steps: [ { remember: { as: id, state: order.id, match: '\d{3}' } } ]
    message: Expected state "order.id" to match /\d{3}/, to remember as "id" but found "o-7".
  a remembered value that the step does not take:
    steps: [ { remember: { as: order, state: order } }, { fill: { blockId: copy, value: { _remembered: order } } } ]
    message: |-
      Expected what was remembered to suit the step: "value" must be text, but is an object. At fill.value.
      "order" is {"id":"o-7"}.
  a key that the remembered value lacks:
    steps: [ { remember: { as: order, state: order } }, { click: { _remembered: order.idd } } ]
    message: 'Expected "order.idd" to have been remembered: "order" has no key "idd". Nearest: id.'
