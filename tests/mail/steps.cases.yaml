pages:
  page: |
    <div id="bl-invite"><button onclick="mail({ to: 'Ada@Example.test', subject: 'You are invited', html: `<a target=_blank href='${origin}/other?t=1'>Join</a>` })">Invite</button></div>
    <div id="bl-send"><button onclick="mail({ to: 'ada@example.test', subject: 'Your code', text: 'Your code is 012345.' })">Send</button></div>
    <div id="bl-code"><input oninput="state.code = value"></div>
  other: <div id="bl-joined">Joined</div>
passes:
  email shows a mail, and click follows its link:
    - click: invite
    - click: send
    - email: { to: ada@example.test, subject: invited }
    - expect: { title: { equals: You are invited } }
    - click: { text: Join }
    - expect: { visible: joined }
    - back: true
    - expect: { visible: { text: Join } }
  fromEmail types group 1, or the whole match:
    - click: send
    - fill: { blockId: code, fromEmail: { to: ada@example.test, match: 'is (\d+)' } }
    - expect: { state: { path: code, equals: "012345" } }
    - fill: { blockId: code, fromEmail: { to: ada@example.test, subject: code, match: '\d{3}' } }
    - expect: { state: { path: code, equals: "012" } }
fails:
  email when nothing arrives:
    steps: [ { email: { to: ada@example.test } } ]
    message: 'Expected an email to "ada@example.test": no mail has arrived since the journey began.'
  email with another subject:
    steps: [ { click: send }, { email: { to: ada@example.test, subject: invited } } ]
    message: 'Expected an email to "ada@example.test" with a subject containing "invited": what arrived was "Your code" to ada@example.test.'
  fromEmail to somebody else:
    steps: [ { click: send }, { fill: { blockId: code, fromEmail: { to: ben@example.test, match: x } } } ]
    message: 'Expected an email to "ben@example.test": what arrived was "Your code" to ada@example.test.'
  fromEmail that does not match:
    steps: [ { click: send }, { fill: { blockId: code, fromEmail: { to: ada@example.test, match: '\d{8}' } } } ]
    message: 'Expected an email to "ada@example.test" whose text matches /\d{8}/: nothing matches in "Your code", which reads "Your code is 012345.".'
