# Hand-written virtual lists, and pages that only look like one.
pages:
  # It takes its items for a pixel less than they are, and makes them all anew at each scroll.
  page: |
    <div id="box" style="height:300px;overflow:auto;overflow-anchor:none"><ul id="list" style="margin:0"></ul></div>
    <script>
      $('box').onscroll = () => {
        const first = Math.floor($('box').scrollTop / 30), length = Math.min(14, 50 - first);
        $('list').style.padding = `${first * 30}px 0 ${(50 - first - length) * 30}px`;
        $('list').innerHTML = Array.from({ length }, (_, at) => `<li style="height:31px">Item ${first + at}. <button>Go</button></li>`).join('');
      };
      $('box').onscroll();
    </script>
  tall: |
    <main style="min-height:200000px"><ul><li>Rope</li><li>Tar<ul><li>Pine</li></ul></li><li>Oar</li></ul></main>
  styled: |
    <style>.box { height: 200px; overflow: auto } .room { height: 1500px; position: relative } p { position: absolute; margin: 0; height: 30px }</style>
    <div id="bl-scrolled" class="box"><div class="room"></div></div><div id="bl-wheeled" class="box" style="overflow: hidden"><div class="room"></div></div>
    <script>
      const draw = (box) => (box.firstChild.innerHTML = Array.from({ length: 9 }, (_, at) => Math.floor(box.scrollTop / 30) + at)
        .filter((row) => row < 50).map((row) => `<p style="top:${row * 30}px">Item ${row}.</p>`).join(''));
      for (const box of document.querySelectorAll('.box')) (box.onscroll = () => draw(box))();
    </script>
  sideways: |
    <div style="width:250px;overflow:auto"><div style="width:5000px;height:40px;position:relative">
      <b style="position:absolute;left:0px;width:100px">May</b><b style="position:absolute;left:100px;width:100px">June</b><b style="position:absolute;left:200px;width:100px">July</b>
    </div></div>
passes:
  items that state no number are each counted once:
    - expect: { rows: { role: list, count: 50 } }
    - expect: { text: { role: list, row: 37, contains: Item 37. } }
    - expect: { count: { text: Go, equals: 50 } }
    - expect: { text: { containing: Item, nth: 40, contains: Item 40. } }
  a tall page is no virtual list:
    pageId: tall
    steps:
      - expect: { hidden: { text: Sail } }
      - expect: { text: { role: list, row: 2, equals: Oar } }
fails:
  a list whose room is sized by a style sheet:
    pageId: styled
    timeout: 2000
    steps: [{ expect: { hidden: { blockId: scrolled, text: Item 30. } } }]
    message: 'Expected block "scrolled" control "Item 30." to be hidden: it is visible, and reads "Item 30.".'
  a list that does not really scroll:
    pageId: styled
    steps: [{ expect: { text: { blockId: wheeled, notContains: Item 30. } } }]
    message: 'Expected block "wheeled" text not to contain "Item 30.": it holds a list that moves its items without scrolling, and renders only some of them.'
  an item past the end:
    timeout: 1500
    steps: [ { expect: { visible: { role: list, row: 50 } } } ]
    message: 'Expected the list row 50 to be visible: the list has 50 items, so there is no row 50 (rows count from 0).'
  an item of a list that is virtual sideways:
    pageId: sideways
    steps: [ { expect: { hidden: { text: October } } } ]
    message: 'Expected control "October" to be hidden: it holds a list that scrolls sideways, and renders only some of its items. Give the blockId of where it would be.'
