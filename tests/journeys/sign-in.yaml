name: a clerk signs in with a password and signs out
pageId: sign_in
user: none
steps:
  - fill: { blockId: email, value: ben@example.test }
  - fill: { blockId: password, value: not-the-password }
  - click: submit
  - expect: { text: { blockId: sign_in_error, contains: Wrong email or password. } }
  - fill: { blockId: password, value: low-tide-17 }
  - press: Enter
  - expect: { url: { contains: /account } }
  - expect: { text: { blockId: profile, contains: Ben Lindqvist } }
  - expect: { text: { blockId: header_user, equals: Ben Lindqvist } }
  - click: { text: Sign out }
  - expect: { url: { contains: /sign_in } }
  - goto: account
  - expect: { title: { contains: Welcome back } }
---
name: an admin signs in on a phone, and stays signed in
tags: [accounts]
pageId: sign_in
user: none
viewport: { width: 390, height: 844 }
steps:
  - _ref: _shared/sign-in-as-ada.yaml
  - reload: true
  - expect: { text: { blockId: profile, contains: Ada Okafor } }
  - expect: { accessible: account_card }
---
name: signing in needs an address and a password
pageId: booking
user: none
steps:
  - expect: { visible: all_shipments }
  - click: header_sign_in
  - expect: { visible: to_sign_up }
  - fill: { blockId: email, value: ben }
  - click: submit
  - expect: { text: { blockId: email, contains: That is not an email address. } }
  - expect: { text: { blockId: password, contains: Enter your password. } }
