pages:
  page: |
    <button id="bl-frames" onclick="slide((step) => requestAnimationFrame(function next() { step() && requestAnimationFrame(next); }))">A</button>
    <button id="bl-interval" onclick="slide((step) => { const id = setInterval(() => step() || clearInterval(id), 13); })">B</button>
    <button id="bl-endless" onclick="requestAnimationFrame(function next(time) { $('list').style.marginLeft = `${time % 50}px`; requestAnimationFrame(next); })">C</button>
    <div id="list" style="overflow: hidden; height: 200px">Holidays</div>
    <script>
    function slide(drive) {
      const start = Date.now();
      drive(() => {
        const left = 1 - (Date.now() - start) / 400;
        Object.assign($('list').style, left > 0 ? { height: `${200 * left}px` } : { display: 'none' });
        return left > 0;
      });
    }
    </script>
passes:
  a step is over although something moves for good:
    - click: endless
    - expect: { visible: { text: Holidays } }
fails:
  what a loop of frames slides away is gone:
    steps: [ { click: frames }, { expect: { visible: { text: Holidays } } } ]
    message: 'Expected control "Holidays" to be visible: "Holidays" is in the page, but it or a parent has display: none.'
  what an interval slides away is gone:
    steps: [ { click: interval }, { expect: { visible: { text: Holidays } } } ]
    message: 'Expected control "Holidays" to be visible: "Holidays" is in the page, but it or a parent has display: none.'
