# Targets in frames. `localhost` is another site than `127.0.0.1`, so its frames run in another process.
pages:
  page: |
    <script src="/answer.js?type=text/javascript&body=far=(page)=>location.origin.replace('127.0.0.1','localhost')%2B'/'%2Bpage"></script>
    <h1>Checkout</h1><button onclick="log('page help')">Help</button>
    <button onclick="pay.contentWindow.postMessage('check', '*')">Check card</button>
    <button onclick="ask.showModal()">Terms</button>
    <dialog id="ask"><iframe title="Terms" srcdoc="<button onclick=&quot;top.journeyState().log.push('terms help'); top.ask.close()&quot;>Help</button>"></iframe></dialog>
    <div style="height: 1500px"></div>
    <div id="bl-payment"><iframe id="pay" title="Payment" width="700" height="1100" style="border: 9px solid; padding: 14px; scale: 0.8"></iframe></div>
    <script>pay.src = far('payment'); addEventListener('message', ({ data }) => log(data))</script>
  payment: |
    <label>Card <input id="bl-card"></label>
    <label>Land <select><option>Norway<option>Sweden</select></label>
    <label>Receipt <input type="file" onchange="out.textContent = 'Got ' + files[0].name"></label>
    <button onclick="tell('frame help')">Help</button><button disabled>Refund</button>
    <button onclick="fetch('/answer?status=500')">Break</button>
    <button onclick="out.textContent = 'Declined'; setTimeout(() => (out.textContent = ''), 800)">Try</button>
    <table><tr><th>Item<th>Price<th><tr><td>Tea<td>3<td><button onclick="tell('tea')">Remove</button><tr><td>Jam<td>4<td><button onclick="tell('jam')">Remove</button></table>
    <p id="out" role="status"></p>
    <iframe id="bank" title="Bank"></iframe>
    <form action="/receipt" onsubmit="tell('submitted')" style="margin-top: 650px"><button>Finish</button></form>
    <script>
      const tell = (what) => top.postMessage(what, '*');
      bank.src = location.origin.replace('localhost', '127.0.0.1') + '/stateless-bank';
      addEventListener('message', () => fetch('/answer?delay=200').then(() => tell('checked')));
    </script>
  stateless-bank: |
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-a'; require-trusted-types-for 'script'">
    <label>Code <input id="code"></label>
    <script nonce="a">code.onkeydown = ({ key }) => { if (key === 'Enter') top.postMessage('code ' + code.value, '*') }</script>
  receipt: <p id="out"></p><script>fetch('/answer?delay=200').then(() => { out.textContent = 'Thank you'; top.postMessage('thanked', '*') })</script>
  odd: |
    <div id="bl-note"><iframe id="editor"></iframe></div>
    <iframe sandbox="allow-same-origin" srcdoc="<details><summary>More</summary>Small print</details>"></iframe>
    <iframe id="once" srcdoc="<button onclick=&quot;top.journeyState().log.push('dismissed'); frameElement.remove()&quot;>Dismiss</button>"></iframe>
    <iframe srcdoc="<style>li:not(:hover) button { visibility: hidden }</style><li>Milk <button onclick=&quot;top.journeyState().log.push('ticked')&quot;>Tick</button>"></iframe>
    <ul><li>Ada <iframe srcdoc="<button onclick=&quot;top.journeyState().log.push('ada')&quot;>Call</button>"></iframe><li>Grace <iframe srcdoc="<button onclick=&quot;top.journeyState().log.push('grace')&quot;>Call</button>"></iframe></ul>
    <div style="height: 9000px"></div><iframe loading="lazy" src="/late"></iframe>
    <script>editor.contentDocument.write('<body contenteditable>Old'); editor.contentDocument.close()</script>
  late: <button onclick="top.journeyState().log.push('late')">Subscribe</button>
  covered: |
    <iframe srcdoc="<label>Name <input></label>"></iframe><div id="veil" style="position: fixed; inset: 0"></div>
  strangers: |
    <button onclick="log('saved')">Save</button><iframe sandbox srcdoc="Silent"></iframe><iframe id="advert"></iframe>
    <script>advert.src = location.origin.replace('127.0.0.1', 'localhost') + '/advert'</script>
  advert: <script>fetch('/never'); setInterval(() => fetch('/answer?delay=300'), 100); (function draw() { requestAnimationFrame(draw) })()</script>
passes:
  actions and checks reach into frames of other sites:
    steps:
      - fill: { label: Card, value: "4242" }
      - select: { label: Land, value: Sweden }
      - upload: { label: Receipt, files: LICENSE }
      - expect: { text: { role: status, equals: Got LICENSE } }
      - expect: { effect: true }
      - expect: { value: { blockId: card, equals: "4242" } }
      - expect: { options: { label: Land, equals: [ Norway, Sweden ] } }
      - expect: { disabled: { text: Refund } }
      - expect: { rows: { role: grid, count: 2 } }
      - expect: { text: { blockId: payment, row: 1, column: Price, equals: "4" } }
      - expect: { count: { text: Help, equals: 2 } }
      - expect: { count: { blockId: payment, text: Remove, equals: 2 } }
      - click: { text: Remove, near: Jam }
      - click: { blockId: payment, text: Help }
      - click: { text: Help, nth: 1 }
      - click: { label: Code }
      - type: "77"
      - press: Enter
      - click: { text: Try }
      - expect: { visible: { text: Declined } }
      - click: { text: Terms }
      - click: { text: Help }
    result: { state: { log: [ jam, frame help, frame help, code 77, terms help ] } }
  settling follows work into a frame, and a frame's navigation:
    steps: [ { click: { text: Check card } }, { expect: { value: { blockId: card, equals: "" } } }, { click: { text: Finish } }, { click: { text: Help } }, { expect: { hidden: card } } ]
    result: { state: { log: [ checked, submitted, thanked, page help ] } }
  a match here and one in a frame are a tie, and a frame's bad answer is told:
    steps: [ { click: { text: Help } }, { click: { text: Break } } ]
    warnings: [ ambiguous-target, app-error ]
    result: { state: { log: [ page help ] } }
  frames that are written, sandboxed, removed, repeated or lazy:
    pageId: odd
    steps:
      - fill: { blockId: note, value: New }
      - expect: { text: { blockId: note, equals: New } }
      - click: { text: More }
      - expect: { visible: { containing: Small print } }
      - click: { text: Dismiss }
      - click: { text: Tick }
      - click: { text: Call, near: Grace }
      - click: { text: Subscribe }
    result: { state: { log: [ dismissed, ticked, grace, late ] } }
  a busy and a silent frame do not unsettle the page:
    pageId: strangers
    steps: [ { click: { text: Save } }, { click: { text: Save } } ]
    result: { state: { log: [ saved, saved ] } }
fails:
  a control in a frame of a frame is not hidden:
    steps: [ { expect: { hidden: { label: Code } } } ]
    message: 'Expected control labelled "Code" to be hidden: it is visible.'
  what came and went in a frame was seen:
    timeout: 2000
    steps: [ { click: { text: Try } }, { expect: { never: { text: Declined } } } ]
    message: 'Expected control "Declined" never to be visible: it showed after the last action began, and has gone again.'
  a frame names the nearest target that it has:
    steps: [ { click: { text: Finnish } } ]
    message: "Expected control \"Finnish\" to be actionable: no visible control has the text \"Finnish\". Controls: Help, Check card, Terms.\nIn the frame \"Payment\": no visible control has the text \"Finnish\". Nearest: Finish.\nIn the frame \"Bank\": no visible control has the text \"Finnish\". Controls: Code."
  a field in a covered frame cannot be filled:
    pageId: covered
    steps: [ { fill: { label: Name, value: Ada } } ]
    message: 'Expected control labelled "Name" to be actionable: it is covered by <div#veil>.'
  what a lazy frame holds is not hidden:
    pageId: odd
    timeout: 1500
    steps: [ { expect: { hidden: { text: Subscribe } } } ]
    message: 'Expected control "Subscribe" to be hidden: it is visible, and reads "Subscribe".'
