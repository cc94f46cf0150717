# A timer that is as long as an animation is run early. That must change no verdict.
pages:
  page: |
    <style>button { transition: color 300ms } .on { color: red }</style>
    <button onclick="this.className = 'on'; begin()">Search</button>
    <button onclick="this.className = 'on'; load()">Load</button>
    <button onclick="log('next')">Next</button>
    <script>
      function begin() {
        const due = Date.now() + 300;
        const wake = () => (Date.now() < due ? setTimeout(wake, due - Date.now()) : log('searched'));
        setTimeout(wake, 300);
      }
      function load() {
        const limit = setTimeout(() => log('gave up'), 300);
        fetch('/answer').then(() => { clearTimeout(limit); log('loaded') });
      }
    </script>
passes:
  a debounce that reads the clock is still waited for:
    steps: [{ click: { text: Search } }, { click: { text: Next } }]
    result: { state: { log: [searched, next] } }
  a request's time limit is not run early:
    steps: [{ click: { text: Load } }]
    result: { state: { log: [loaded] } }
