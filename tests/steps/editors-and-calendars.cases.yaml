pages:
  page: |
    <div id="bl-note" contenteditable oninput="if (this.textContent.includes('*')) this.textContent = this.textContent.replaceAll('*', '')">old</div>
    <input id="bl-due" onfocus="$('days').hidden = false"
      onkeydown="if (event.key === 'Enter') { if (this.value < '2031') this.value = ''; log(this.value); $('days').hidden = true }">
    <div id="days" role="grid" hidden style="position: absolute; background: white; width: 300px; height: 200px">26 27 28</div>
    <p><button id="bl-save" onclick="log('saved')">Save</button></p>
  picker: |
    <input id="bl-due" readonly onclick="show(0)">
    <div id="days" class="calendar" hidden style="position: absolute; width: 300px"></div>
    <script>
      let month = 0;
      function show(by) {
        month += by;
        const days = Array.from({ length: 28 }, (_, index) => new Date(2031, month, index + 1));
        const cells = days.map((day) => `<span aria-label="${day.toLocaleDateString('en-US', { dateStyle: 'long' })}"
          onclick="pick('${day.toLocaleDateString('de')}', ${day.getDay()})">${day.getDate()}</span>`).join(' ');
        $('days').innerHTML = `<b class="prev" onclick="show(-1)">‹</b> <b class="next" onclick="show(1)">›</b> ${cells}`;
        $('days').hidden = false;
      }
      function pick(day, weekday) {
        if (weekday === 0) return;
        $('bl-due').value = day;
        $('days').hidden = true;
      }
    </script>
passes:
  a read-only input's date is chosen in its calendar:
    pageId: picker
    steps:
      - fill: { blockId: due, value: 2031-03-14 }
      - expect: { value: { blockId: due, equals: 14.3.2031 } }
      - fill: { blockId: due, value: 2030-12-02 }
      - expect: { value: { blockId: due, equals: 2.12.2030 } }
  an input's calendar takes the date, and closes:
    - fill: { blockId: due, value: 2031-03-14 }
    - click: save
    - expect: { state: { path: log, equals: [2031-03-14, saved] } }
fails:
  a calendar's day cannot be chosen:
    pageId: picker
    steps: [{ fill: { blockId: due, value: 2031-01-05 } }]
    message: 'Expected block "due" to be actionable: the input holds "" instead of "2031-01-05".'
  an input's calendar refuses the date:
    steps: [{ fill: { blockId: due, value: 2030-03-14 } }]
    message: 'Expected block "due" to be actionable: the input holds "" instead of "2030-03-14".'
  an editor changes the text however it comes:
    steps: [{ fill: { blockId: note, value: be *bold* } }]
    message: 'Expected block "note" to be actionable: the input holds "be bold" instead of "be *bold*".'
