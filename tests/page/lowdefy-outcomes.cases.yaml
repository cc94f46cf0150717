# Releases after 4.0 cannot be installed, so this page stands in for what their engine's source says.
pages:
  page: |
    <button id="bl-user">User</button><button id="bl-reject">Reject</button><button id="bl-error">Error</button>
    <button id="bl-login">Login</button><button id="bl-misconfigured">Misconfigured</button>
    <button id="bl-operator">Operator</button><button id="bl-subscribe">Subscribe</button><button id="bl-branch">Branch</button>
    <script>
      const named = (name, message, more) => Object.assign(new Error(message), { name }, more);
      const [save, undo] = [{ id: 'save', type: 'CallAPI', params: { endpointId: 'orders/save' } }, { id: 'undo', type: 'Reset' }];
      const actions = [{ ':if': true, ':then': [save], ':else': [undo] }];
      const map = { total: { blockId: 'total', eval: {} }, branch: { Events: { events: { onClick: { actions, catchActions: [] } } } } };
      const rootBlock = { blockId: 'page', type: 'Box', slots: { content: { blocks: [{ blockId: 'branch', type: 'Button', events: { onClick: { try: actions } } }] } } };
      const _internal = { onInitDone: true, onInitAsyncDone: true, rootBlock, RootSlots: { map }, WebSockets: { active: new Set() } };
      const context = { pageId: 'page', state, eventLog: [], websockets: { ticker: { connected: false, error: null } }, _internal };
      window.lowdefy = { pageId: 'page', contexts: { 'page:page': context }, apiResponses: {} };
      const fail = (blockId, type, error) =>
        context.eventLog.unshift({ blockId, eventName: 'onClick', success: false, responses: {}, error: { error, action: { id: 'act', type }, index: 0 } });
      const call = (status, error, more) => (lowdefy.apiResponses['orders/save'] = [{ loading: false, status, success: !error, error, ...more }])[0];
      $('bl-user').onclick = () => fail('user', 'Custom', named('UserError', 'Out of stock'));
      $('bl-reject').onclick = () => fail('reject', 'CallAPI', named('ActionError', call('reject', new Error('Too late')).error.message));
      $('bl-error').onclick = () => fail('error', 'CallAPI', call('error', named('RequestError', 'No database')).error);
      $('bl-login').onclick = () => fetch('/page', { method: 'POST' }).then(() => fail('login', 'Login', named('ActionError', 'Invalid email or password', { cause: new Error() })));
      $('bl-misconfigured').onclick = () => fail('misconfigured', 'Login', named('Error', 'Invalid Link'));
      $('bl-operator').onclick = () => {
        const errors = [named('OperatorError', '_sum takes an array.', { typeName: '_sum' })];
        Object.assign(map.total, { classEval: { errors }, eval: { parseErrors: errors } });
      };
      $('bl-subscribe').onclick = () => {
        _internal.WebSockets.active.add('ticker');
        setTimeout(() => (state.connected = context.websockets.ticker.connected = true), 300);
      };
      $('bl-branch').onclick = () => {
        const response = call('success', null, { payload: { id: 7, token: 'abc' }, response: { saved: false } });
        const responses = { save: { type: 'CallAPI', response, index: 0 }, undo: { type: 'Reset', skipped: true, index: 1 } };
        context.eventLog.unshift({ blockId: 'branch', eventName: 'onClick', success: true, responses });
      };
    </script>
journey: { strict: true }
passes:
  a UserError, a rejection and a refused Login are no app errors, and an unsubscribed socket is not busy:
    [ { click: user }, { click: reject }, { click: login } ]
  expect.error sees each of them:
    - click: user
    - expect: { error: Out of stock }
    - click: reject
    - expect: { error: Too late }
    - click: login
    - expect: { error: Invalid email or password }
  a socket that is connecting is waited for:
    steps: [ { click: subscribe } ]
    result: { state: { connected: true } }
fails:
  an endpoint whose envelope says error:
    steps: [ { click: error } ]
    warnings: [ app-error ]
    message: 'Expected no app-error warning under strict: Endpoint "orders/save" failed: No database.'
  a Login that is set up wrongly:
    steps: [ { click: misconfigured } ]
    message: 'Expected no app-error warning under strict: Action "act" (Login) in onClick of block "misconfigured" failed: Invalid Link.'
  an operator error:
    steps: [ { click: operator } ]
    warnings: [ app-error ]
    message: 'Expected no app-error warning under strict: Operator _sum failed in the class of block "total": _sum takes an array.'
  the actions in the branches of a control, with an endpoint's payload and answer:
    steps: [ { click: branch }, { expect: { state: { path: saved, equals: true } } } ]
    message: Expected state "saved" to equal true but found undefined.
    causes:
      - "save (CallAPI): ok"
      - endpoint "orders/save" sent {"id":7,"token":"•••••"} and got {"saved":false}
      - "undo (Reset): skipped"
