name: a newcomer signs up with a mailed code
tags: [accounts, mail]
pageId: sign_up
user: none
steps:
  - fill: { blockId: name, value: Noor Haddad }
  - fill: { blockId: email, value: &address { _unique: "noor+{}@example.test" } }
  - fill: { blockId: password, value: spring-tide-9 }
  - click: { text: Send code }
  - expect: { text: { blockId: code_sent, contains: *address } }
  - fill:
      blockId: code
      fromEmail: { to: *address, subject: code, match: 'code is (\d{6})' }
  - click: verify
  - expect: { url: { contains: /account } }
  - expect: { text: { blockId: profile, contains: Noor Haddad } }
