# Target keys in combination, where leaving one of them out would give the wrong verdict.
pages:
  page: |
    <ul>
      <li>Ada <span id="bl-badge">Admin</span> <button class="remove" id="bl-remove" onclick="log('Ada')">Remove</button>
      <li>Grace <button class="remove" id="bl-remove" onclick="log('Grace')">Remove</button>
        <ul><li><a href="#notes">Notes</a></ul>
    </ul>
    <table aria-label="Staff"><tr><th>Name<tr><td>Edsger</table>
    <table aria-label="Guests"><tr><th>Name<tr><td>Linus</table>
    <fieldset disabled><legend>Speed</legend><label><input type="radio" name="s">Slow</label><label><input type="radio" name="s">Fast</label></fieldset>
    <div><input type="file" hidden onchange="log(files[0].name)">Drop a file</div>
  layered: |
    <p role="alert">Card declined</p><dialog open><p role="alert">Try again</p></dialog>
    <section><h2>Billing</h2><form><input aria-label="Street"></form></section>
  long: |
    <div class="feed" style="height: 200px; overflow: auto"><div id="all" style="height: 1200px; position: relative"></div></div>
    <script>
      const feed = document.querySelector('.feed');
      const draw = () => {
        const first = Math.floor(feed.scrollTop / 20);
        $('all').innerHTML = Array.from({ length: Math.min(12, 60 - first) }, (_, at) =>
          `<div class="entry" style="position: absolute; height: 20px; width: 100%; top: ${(first + at) * 20}px">Entry ${first + at}</div>`).join('');
      };
      feed.onscroll = draw;
      draw();
    </script>
  leaving: |
    <button onclick="$('toast').hidden = false; location.href = '/page'">Save</button><p id="toast" hidden>Could not save</p>
passes:
  near picks among blocks, and may lie outside the place that is searched:
    steps:
      - click: { blockId: remove, near: Grace }
      - click: { css: .remove, text: Remove, near: Grace }
      - click: { blockId: remove, text: Remove, near: Ada }
      - expect: { hidden: { blockId: badge, near: Grace } }
      - expect: { count: { blockId: remove, near: Grace, equals: 1 } }
    result: { state: { log: [Grace, Grace, Ada] } }
  each match is counted once, in every place:
    steps:
      - expect: { count: { role: list, text: Notes, equals: 1 } }
      - expect: { count: { role: grid, label: Guests, row: 0, equals: 1 } }
      - expect: { count: { role: grid, containing: Linus, column: Name, equals: 1 } }
  a named group is disabled when its inputs are:
    steps: [{ expect: { disabled: { label: Speed } } }]
  a selector names a file input that is hidden:
    steps: [{ upload: { css: "input[type=file]", files: LICENSE } }]
    result: { state: { log: [LICENSE] } }
  text is read far down a list that is, or holds, the match:
    pageId: long
    steps:
      - expect: { text: { css: .feed, notContains: Entry 60 } }
      - expect: { text: { css: .feed, contains: Entry 55 } }
      - expect: { text: { css: .entry, equals: Entry 3 } }
fails:
  a grid is near the text in its own row:
    steps: [{ expect: { hidden: { role: grid, near: Linus } } }]
    message: 'Expected the grid near "Linus" to be hidden: it is visible, and reads "Name Linus".'
  a form is near the heading above it:
    pageId: layered
    steps: [{ expect: { hidden: { role: form, label: Street, near: Billing } } }]
    message: 'Expected the form control labelled "Street" near "Billing" to be hidden: it is visible.'
  a match behind a dialog is read too:
    pageId: layered
    steps: [{ expect: { text: { role: alert, notContains: declined } } }]
    message: 'Expected an alert text not to contain "declined" but found "Card declined".'
  a block of another row is not near:
    steps: [{ expect: { visible: { blockId: badge, near: Grace } } }]
    message: 'Expected block "badge" near "Grace" to be visible: none is in the row or card of "Grace".'
  a match that is its own place is not hidden by near:
    steps: [{ expect: { hidden: { css: .remove, text: Remove, near: Grace } } }]
    message: 'Expected css ".remove" control "Remove" near "Grace" to be hidden: it is visible, and reads "Remove".'
  a row of the second grid counts:
    steps: [{ expect: { count: { role: grid, containing: Linus, column: Name, equals: 0 } } }]
    message: 'Expected the grid row containing "Linus" column "Name" to have 0 matches but found 1.'
  notContains scrolls a list in the match:
    pageId: long
    timeout: 1500
    steps: [{ expect: { text: { css: .feed, notContains: Entry 25 } } }]
    message: 'Expected css ".feed" text not to contain "Entry 25" but found "Entry 20 Entry 21 Entry 22 Entry 23 Entry 24 Entry 25 Entry 26 Entry 27 Entry 28 Entry 29 Entry 30 Entry 31".'
  notContains scrolls the list that the matches are in:
    pageId: long
    timeout: 1500
    steps: [{ expect: { text: { css: .entry, notContains: Entry 25 } } }]
    message: 'Expected css ".entry" text not to contain "Entry 25" but found "Entry 25".'
  never sees what shows as the page leaves:
    pageId: leaving
    steps: [{ click: { text: Save } }, { expect: { never: { text: Could not save } } }]
    message: 'Expected control "Could not save" never to be visible: it showed after the last action began, and has gone again.'
