- name: an admin opens the team page
  pageId: booking
  user: { name: Imani Admin, roles: [admin] }
  steps:
    - click: { text: Team }
    - expect: { url: { contains: /admin/team } }
    - expect: { text: { blockId: signed_in_as, contains: Signed in as Imani Admin } }
    - expect: { text: { blockId: members, contains: ben@example.test } }

- name: a clerk is kept out of the team page
  pageId: account
  user: { name: Ben Lindqvist, roles: [clerk] }
  steps:
    - expect: { text: { blockId: profile, contains: clerk } }
    - goto: admin/team
    - expect: { url: { contains: /404 } }
    - expect: { title: { contains: Page not found } }
    - click: go_home
    - expect: { text: { blockId: page_title, equals: Book a shipment } }

- name: only an admin has the team in the menu
  tags: [smoke, accounts]
  pageId: account
  people:
    main: { roles: [admin] }
    guest: none
  steps:
    - expect: { visible: { text: Team } }
    - click: start_booking
    - expect: { url: { contains: /booking } }
    - as: guest
    - expect: { url: { contains: /sign_in } }
    - expect: { hidden: { text: Team } }
