# Inviting an address again takes it off the team, so every run has to put it back.
name: an admin invites a colleague, who joins from the mail
tags: [accounts, mail]
pageId: sign_in
user: none
steps:
  - _ref: _shared/sign-in-as-ada.yaml
  - click: { text: Team }
  - fill: { blockId: invite.name, value: Grace Mwangi }
  - fill: { blockId: invite.email, value: grace@example.test }
  - click: send_invitation
  - expect: { text: { blockId: invitations, contains: grace@example.test } }
  - expect: { hidden: no_invitations }
  - expect: { value: { blockId: invite.name, equals: "" } }
  - expect: { value: { blockId: invite.email, equals: "" } }

  - as: grace
  - email: { to: grace@example.test, subject: You are invited }
  - screenshot: invitation-mail
  - click: { text: View invitation }
  - expect: { text: { blockId: invitation_summary, contains: Ada Okafor invited grace@example.test } }
  - expect: { hidden: invitation_expired }
  - click: accept
  - expect: { text: { blockId: profile, contains: Grace Mwangi } }

  - as: main
  - goto: admin/team
  - expect: { text: { blockId: signed_in_as, contains: Ada Okafor } }
  - expect: { text: { blockId: members, contains: grace@example.test } }
  - screenshot: team
---
name: an invitation needs a name and an address
pageId: admin/team
user: { roles: [admin] }
steps:
  - expect: { text: { blockId: members.0.row, equals: Ada Okafor ada@example.test admin } }
  - expect: { value: { blockId: invite.role, equals: Clerk } }
  - click: send_invitation
  - expect: { text: { blockId: invite.name, contains: Enter a name. } }
  - expect: { text: { blockId: invite.email, contains: Enter an email address. } }
  - fill: { blockId: invite.email, value: grace }
  - expect: { text: { blockId: invite.email, contains: That is not an email address. } }
