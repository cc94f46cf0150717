# What shows after an action and is gone again, and pages on which finding nothing proves nothing.
pages:
  page: |
    <style>@keyframes flash { 20%, 80% { opacity: 1 } } #bl-fading { opacity: 0 } .on { animation: flash 900ms }</style>
    <script>
    const show = (id, until) => { $(id).hidden = false; until.then(() => ($(id).hidden = true)) };
    const after = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    </script>
    <p id="bl-toast" hidden>Link copied</p><p id="bl-spinner" hidden>Saving…</p><p id="bl-row" hidden>New row</p>
    <p id="bl-fading">Stored</p><p id="bl-old">Draft</p>
    <button id="bl-copy" onclick="show('bl-toast', after(600))">Copy</button>
    <button id="bl-slow" onclick="after(1500).then(() => show('bl-toast', after(600)))">Slow</button>
    <button id="bl-fade" onclick="$('bl-fading').className = 'on'">Fade</button>
    <button id="bl-save" onclick="show('bl-spinner', fetch('/answer?delay=400'))">Save</button>
    <button id="bl-add" onclick="show('bl-row', fetch('/answer?delay=400'))">Add</button>
    <button id="bl-undo" onclick="show('bl-row', fetch('/answer?delay=300', { method: 'POST' }).then(() => after(300)))">Undo</button>
    <button id="bl-close" onclick="show('bl-old', after(400))">Close</button>
    <button id="bl-leave" onclick="show('bl-toast', after(5000)); after(400).then(() => (location = '/other'))">Leave</button>
    <button id="bl-arm" onclick="setTimeout(() => { throw new Error('Old news') }, 1500)">Arm</button>
    <button id="bl-flee" onclick="location = '/other'; show('bl-toast', after(5000))">Flee</button>
    <button id="bl-nothing">Nothing</button>
    <a id="bl-crash" href="/answer?status=500&type=text/html&body=Sorry">Crash</a><a id="bl-dead" href="/gone">Dead</a>
  other: Other
  stateless-blank: <div id="root"></div>
  guarded: <p>Salaries</p><script async src="/answer.js?delay=500&type=text/javascript&body=location.replace('/other')"></script>
  arrival: <p id="bl-toast">Welcome back</p><p>Home</p><script>setTimeout(() => ($('bl-toast').hidden = true), 500)</script>
passes:
  a toast that has left was visible: [ { click: copy }, { expect: { visible: toast } }, { expect: { text: { blockId: toast, equals: Link copied } } } ]
  a notice that fades in and out was visible: [ { click: fade }, { expect: { visible: fading } } ]
  a toast before a redirect was visible: [ { click: leave }, { expect: { visible: { text: Link copied } } } ]
  a toast on the first page was visible: { pageId: arrival, steps: [ { expect: { visible: toast } } ] }
  a spinner was visible, and its going is no doubt: [ { click: save }, { expect: { visible: spinner } }, { expect: { hidden: spinner } } ]
  hidden that outwaits a toast is doubtful, even under strict: { strict: true, steps: [ { click: copy }, { expect: { hidden: toast } } ], warnings: [ doubtful ] }
  never looks back to the last action only: [ { click: copy }, { click: nothing }, { expect: { never: toast } } ]
  never outwaits a long timer that shows something else: [ { click: slow }, { expect: { never: spinner } } ]
fails:
  never, of what a long timer shows: { timeout: 5000, steps: [ { click: slow }, { expect: { never: toast } } ], message: 'Expected block "toast" never to be visible: it showed after the last action began, and has gone again.' }
  a toast is shown after its page has begun to leave:
    steps: [ { click: flee }, { expect: { never: { containing: Link copied, nth: 0 } } } ]
    message: 'Expected text containing "Link copied" (nth 0) never to be visible: it showed after the last action began, and has gone again.'
  never, of a toast that has left: { steps: [ { click: copy }, { expect: { never: toast } } ], message: 'Expected block "toast" never to be visible: it showed after the last action began, and has gone again.' }
  never, of a notice that fades in and out: { steps: [ { click: fade }, { expect: { never: fading } } ], message: 'Expected block "fading" never to be visible: it showed after the last action began, and has gone again.' }
  never, of a toast on the page before: { steps: [ { click: leave }, { expect: { never: { text: Link copied } } } ], message: 'Expected control "Link copied" never to be visible: it showed after the last action began, and has gone again.' }
  never, of a toast as the page opens: { steps: [ { goto: arrival }, { expect: { never: toast } } ], message: 'Expected block "toast" never to be visible: it showed after the last action began, and has gone again.' }
  never, of a misspelt block:
    {
      steps: [ { expect: { never: tost } } ],
      message: 'Expected block "tost" never to be visible: No block "tost" on the page at <app>/page. Nearest: toast.

        For a notice that the page only makes when it is needed, give its words with "containing".'
    }
  what the server's answer took back was not visible: { steps: [ { click: add }, { expect: { visible: row } } ], message: 'Expected block "row" to be visible: it or a parent has display: none.' }
  nor was what fades out after the answer to a write: { steps: [ { click: undo }, { expect: { visible: row } } ], message: 'Expected block "row" to be visible: it or a parent has display: none.' }
  never, of what shows until a late script redirects:
    {
      timeout: 2000,
      steps: [ { goto: guarded }, { expect: { never: { text: Salaries } } } ],
      message: 'Expected control "Salaries" never to be visible: it showed after the last action began, and has gone again.

        Opening <app>/guarded redirected to <app>/other.'
    }
  what the action closed was not visible: { steps: [ { click: close }, { expect: { visible: old } } ], message: 'Expected block "old" to be visible: it or a parent has display: none.' }
  an earlier action's toast was not visible: { steps: [ { click: copy }, { click: nothing }, { expect: { visible: toast } } ], message: 'Expected block "toast" to be visible: it or a parent has display: none.' }
  an earlier action's error is not the last one's:
    {
      timeout: 2500,
      steps: [ { click: arm }, { click: nothing }, { expect: { error: Old news } } ],
      message: 'Expected the last action to cause an app error containing "Old news": it caused no app error.

        Uncaught Error: Old news.'
    }
  a server's error page:
    {
      steps: [ { click: crash }, { expect: { hidden: { text: Declined } } } ],
      message: "Expected control \"Declined\" to be hidden: the page is the server's error page (status 500), so that proves nothing.

        GET /answer was answered with status 500."
    }
  a link to no page: { steps: [ { click: dead }, { expect: { never: { text: Declined } } } ], message: 'Expected control "Declined" never to be visible: the app has no page <app>/gone, so that proves nothing.' }
  a blank page: { pageId: stateless-blank, steps: [ { expect: { hidden: { text: Declined } } } ], message: 'Expected control "Declined" to be hidden: the page is blank, so that proves nothing.' }
