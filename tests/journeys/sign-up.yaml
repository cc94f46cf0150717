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
  - expect: { hidden: details_card }
  - click: verify
  - expect: { text: { blockId: code, contains: Enter the code. } }
  - fill: { blockId: code, value: wrong }
  - click: verify
  - expect: { visible: code_error }
  - fill:
      blockId: code
      fromEmail: { to: *address, subject: code, match: 'code is (\d{6})' }
  - click: verify
  - expect: { url: { contains: /account } }
  - expect: { text: { blockId: profile, contains: Noor Haddad } }
---
name: an account needs a name and a long password
pageId: sign_up
user: none
steps:
  - expect: { visible: to_sign_in }
  - click: request_code
  - expect: { text: { blockId: name, contains: Enter your name. } }
  - expect: { text: { blockId: email, contains: Enter an email address. } }
  - expect: { text: { blockId: password, contains: Choose a password. } }
  - fill: { blockId: password, value: short }
  - expect: { text: { blockId: password, contains: Use at least 8 characters. } }
