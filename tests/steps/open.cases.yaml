# The open step. The clock changes the page all the time, and must not be taken for a popup.
pages:
  page: |
    <style>.menu ul { display: none; position: absolute } .menu:hover ul { display: block }</style>
    <p id="bl-clock">0</p><script>setInterval(() => { $('bl-clock').textContent = state.ticks = Math.random() }, 30)</script>
    <div id="bl-menu" class="menu" style="width: 80px">More<ul><li><button onclick="log('archive')">Archive</button></li></ul></div>
    <button id="bl-pop" popovertarget="tip">Why</button><div id="tip" popover>Because</div>
    <button id="bl-dead">Dead</button><button id="bl-locked" disabled>Locked</button>
    <a id="bl-link" href="/other">Other</a><div id="bl-name"><input onblur="this.className = 'touched'"></div>
  other: Other
passes:
  open, by hover and by click:
    - open: menu
    - click: { text: Archive }
    - expect: { state: { path: log, equals: [ archive ] } }
    - open: pop
    - expect: { visible: { text: Because } }
fails:
  open with no popup:
    steps: [ { open: dead } ]
    message: 'Expected block "dead" to open a popup: neither a hover nor a click opened one.'
  open, on a link:
    steps: [ { open: link } ]
    message: 'Expected block "link" to open a popup: a click on it led to <app>/other.'
