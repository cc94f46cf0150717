pages:
  page: |
    <div id="bl-throw"><button onclick="null.x">Throw</button></div>
    <div id="bl-broken"><button onclick="fetch('/answer?status=500')">Broken</button></div>
    <div id="bl-denied"><button onclick="fetch('/answer?status=403')">Denied</button></div>
    <div id="bl-ask"><button onclick="log(confirm('Sure?'))">Ask</button></div>
    <div id="bl-stuck"><button onclick="fetch('/never')">Stuck</button></div>
    <div id="bl-grow"><button onclick="state.big = 'x'.repeat(10000)">Grow</button></div>
    <button>Ask</button>
  other: Other
  stateless: Nothing to read
passes:
  app errors are warnings, and a 403 is not:
    steps: [ { click: throw }, { click: broken }, { click: denied } ]
    warnings: [ app-error, app-error ]
    result: { warnings: [ { index: 0 }, { index: 1, message: GET /answer was answered with status 500. } ] }
  a native dialog is accepted, also under strict: { strict: true, steps: [ { click: ask } ], warnings: [ dialog ], result: { state: { log: [ true ] } } }
  a page that stays busy:
    timeout: 700
    steps: [ { click: stuck } ]
    warnings: [ unsettled ]
    result: { warnings: [ { message: "The page did not settle. It was busy with: GET /never." } ] }
  a user whom the page does not confirm: { user: { roles: [ admin ] }, steps: [], warnings: [ user-unverified ], result: { warnings: [ { index: -1 } ] } }
  a stale request:
    app: example
    pageId: shipments
    steps: [ { click: { text: Depots } }, { wait: { request: search_shipments } } ]
    warnings: [ stale-request ]
  a large state is left out:
    steps: [ { click: grow } ]
    result: { stateOmitted: { characters: 10019, keys: { big: 10002, log: 2 } } }
  state by paths: { state: [ log, no.such ], steps: [ { click: grow } ], result: { state: { log: [], no.such: null } } }
  a page with no state: { pageId: stateless, steps: [], result: { state: null } }
fails:
  an app error under strict: { strict: true, steps: [ { click: broken } ], message: "Expected no app-error warning under strict: GET /answer was answered with status 500." }
  an ambiguous target under strict:
    {
      strict: true,
      steps: [ { click: { text: Ask } } ],
      message: 'Expected no ambiguous-target warning under strict: 2 elements match control "Ask"; the first was taken. Say which with nth or blockId. They are: { blockId: "ask" }, { text: "Ask", nth: 1 }.

        Accepted the confirm "Sure?".'
    }
  a stale request under strict:
    app: example
    pageId: shipments
    strict: true
    steps: [ { click: { text: Depots } }, { wait: { request: search_shipments } } ]
    message: 'Expected no stale-request warning under strict: Request "search_shipments" was only called before the last action.'
  a failure repeats the redirect:
    {
      app: example,
      pageId: admin/team,
      steps: [ { expect: { title: { contains: Team } } } ],
      message: Expected title to contain "Team" but found "Page not found | Tidewater Freight".

        Opening <app>/admin/team redirected to <app>/404.
    }
