# expect.effect. Neither the ticking clock, nor a hover, nor leaving an input is an effect of the action.
pages:
  page: |
    <p id="bl-clock"></p><script>setInterval(() => { $('bl-clock').textContent = state.ticks = Math.random() }, 30)</script>
    <button id="bl-dead">Dead</button><button id="bl-locked" disabled>Locked</button>
    <button id="bl-count" onclick="log(event.detail)">Count</button>
    <button id="bl-paint" onclick="document.body.classList.toggle('dark')">Paint</button>
    <button id="bl-send" onclick="mail({ to: 'ada@example.test', subject: 'Hello', text: 'Your code is 42' })">Send</button>
    <div id="bl-bar"><button>One</button><button onmouseenter="this.style.color = 'red'">Two</button></div>
    <a id="bl-link" href="/other">Other</a><div id="bl-name"><input onblur="this.className = 'touched'"></div>
    <button id="bl-export" onclick="Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['a,b'])), download: 'rows.csv' }).click()">Export</button>
  device: Another page
passes:
  an effect on the state, the DOM or the server:
    - click: count
    - expect: { effect: true }
    - click: paint
    - expect: { effect: true }
    - click: send
    - expect: { effect: true }
    - click: export
    - expect: { effect: true }
    - goto: device
    - expect: { effect: true }
fails:
  no effect, on a page that ticks by itself:
    steps: [ { click: dead }, { expect: { effect: true } } ]
    message: "Expected the last action to change something: nothing changed: not the page, its state or its URL, and no call was made."
  an effect, with no action:
    steps: [ { expect: { effect: true } } ]
    message: "Expected the last action to change something: no action of this person on this page comes before it."
  an effect of hovering, or of leaving an input:
    steps: [ { fill: { blockId: name, value: a } }, { click: { text: Two } }, { expect: { effect: true } } ]
    message: "Expected the last action to change something: nothing changed: not the page, its state or its URL, and no call was made."
