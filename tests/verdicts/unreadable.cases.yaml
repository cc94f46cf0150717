pages:
  page: |
    <div id="bl-card"><p>All is well</p><div id="bl-chart"><canvas id="chart"></canvas></div></div><canvas id="map"></canvas>
    <p id="bl-bar"><button>Cancel</button><button>Close</button></p><script>state.selected_id = 7</script>
    <dialog><button>Delete</button></dialog>
    <script>$('chart').getContext('2d').fillText('Address', 9, 20); $('map').transferControlToOffscreen()</script>
  feed: |
    <div id="bl-city"><button role="combobox" aria-controls="list" onclick="$('list').hidden = false">City</button></div>
    <div id="list" role="listbox" hidden style="height: 60px; overflow: auto" onclick="log(event.target.textContent)"
      onscroll="this.childElementCount < 5 && this.insertAdjacentHTML('beforeend', '<p role=option>Oslo')">
      <p role="option">Accra<p role="option">Cairo<p role="option">Lagos<p role="option">Tunis</div>
passes:
  a misspelt path that reads as null is doubted:
    steps:
      - expect: { state: { path: selcted_id, equals: null } }
      - expect: { state: { path: absent, equals: null } }
    warnings: [doubtful]
  buttons side by side are words apart:
    - expect: { text: { blockId: bar, equals: Cancel Close } }
  a text that is not on the chart beside it, and one whose place is known:
    - expect: { text: { blockId: card, notContains: Error } }
    - expect: { hidden: { text: Delete } }
  an option that loads at the end of its list:
    pageId: feed
    steps: [{ select: { blockId: city, value: Oslo } }]
    result: { state: { log: [Oslo] } }
fails:
  a text that is on the chart in a card:
    steps: [{ expect: { text: { blockId: card, notContains: Addr } } }]
    message: 'Expected block "card" text not to contain "Addr": it holds a canvas, whose text cannot be read. For a chart''s data, use expect.property.'
  a text that may be on a canvas which a worker draws:
    steps: [{ expect: { hidden: { text: Oslo } } }]
    message: 'Expected control "Oslo" to be hidden: it holds a canvas, whose text cannot be read. For a chart''s data, use expect.property.'
