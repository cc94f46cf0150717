# expect.healthy.
pages:
  page: |
    <button id="bl-fine" onclick="fetch('/answer')">Fine</button>
    <button id="bl-throw" onclick="missing()">Throw</button>
    <button id="bl-fail" onclick="fetch('/answer?status=500')">Fail</button>
    <a id="bl-lost" href="/nowhere">Lost</a>
  broken: <script>missing()</script>Broken
passes:
  a page with no error is healthy: [ { expect: { healthy: true } }, { click: fine }, { expect: { healthy: true } } ]
  an error of an earlier action leaves a later one healthy:
    steps: [ { click: throw }, { click: fine }, { expect: { healthy: true } } ]
    warnings: [ app-error ]
fails:
  not healthy after an uncaught error:
    steps: [ { click: throw }, { expect: { healthy: true } } ]
    warnings: [ app-error ]
    message: "Expected the page to settle with no app error: Uncaught ReferenceError: missing is not defined."
  not healthy after a failed request:
    steps: [ { click: fail }, { expect: { healthy: true } } ]
    warnings: [ app-error ]
    message: "Expected the page to settle with no app error: GET /answer was answered with status 500."
  not healthy with an error as it opens:
    pageId: broken
    steps: [ { expect: { healthy: true } } ]
    warnings: [ app-error ]
    message: "Expected the page to settle with no app error: Uncaught ReferenceError: missing is not defined."
  not healthy on the server's error page:
    steps: [ { click: lost }, { expect: { healthy: true } } ]
    message: "Expected the page to settle with no app error: the app has no page <app>/nowhere, so that proves nothing."
