pages:
  page: |
    <div id="bl-note" contenteditable oninput="if (this.textContent.includes('*')) this.textContent = this.textContent.replaceAll('*', '')">old</div>
    <input id="bl-due" onfocus="$('days').hidden = false"
      onkeydown="if (event.key === 'Enter') { if (this.value < '2031') this.value = ''; log(this.value); $('days').hidden = true }">
    <div id="days" role="grid" hidden style="position: absolute; background: white; width: 300px; height: 200px">27 28 29</div>
    <p><button id="bl-save" onclick="log('saved')">Save</button></p>
passes:
  an input's calendar takes the date, and closes:
    - fill: { blockId: due, value: 2031-03-14 }
    - click: save
    - expect: { state: { path: log, equals: [2031-03-14, saved] } }
fails:
  an input's calendar refuses the date:
    steps: [{ fill: { blockId: due, value: 2030-03-14 } }]
    message: 'Expected block "due" to be actionable: the input holds "" instead of "2030-03-14".'
  an editor changes the text however it comes:
    steps: [{ fill: { blockId: note, value: be *bold* } }]
    message: 'Expected block "note" to be actionable: the input holds "be bold" instead of "be *bold*".'
