# Faults for explore to find, all planted in one copy of the example app. Each changes a file of the app in one of these ways:
# `block` goes in after the block whose id is `after`; `set` replaces keys of the block whose id is `on`; `edit` replaces a text.
# `request` adds a call of that name to the page. The backend has no such route, unless an edit gives it one.
# A fault is found by a finding of its `kind` whose message holds `names`.
a button with no action:
  file: pages/booking.yaml
  after: all_shipments
  block: { id: print_label, type: Button, properties: { title: Make a label } }
  kind: dead-control
  names: print_label
an anchor to no page:
  file: pages/booking.yaml
  after: all_shipments
  block: { id: see_tariffs, type: Anchor, properties: { title: Tariffs, pageId: tariffs } }
  kind: broken-link
  names: see_tariffs
a request behind a radio:
  file: pages/booking.yaml
  on: service
  request: quote_economy
  set: { events: { onChange: [{ id: quote, type: Request, params: quote_economy, skip: { _ne: [{ _state: service }, Economy] } }] } }
  kind: failed-request
  names: quote_economy
an operator behind a switch:
  file: pages/booking.yaml
  after: declared_value
  block:
    id: premium
    type: Span
    visible: { _eq: [{ _state: insured }, true] }
    properties: { content: { _divide: [{ _if: { test: { _eq: [{ _state: insured }, true] }, then: much, else: 1 } }, 100] } }
  kind: operator-error
  names: premium
an action in the dialog after a form:
  file: pages/booking.yaml
  after: booked_summary
  block:
    id: receipt
    type: Button
    properties: { title: Show the receipt }
    events: { onClick: [{ id: show_receipt, type: CallMethod, params: { blockId: receipt_drawer, method: toggleOpen } }] }
  kind: failed-action
  names: receipt
a dead button behind a tab:
  file: pages/shipments.yaml
  after: depots
  block: { id: depot_map, type: Button, properties: { title: Show the map } }
  kind: dead-control
  names: depot_map
a link to no page behind a tab:
  file: pages/shipments.yaml
  after: depots
  block:
    id: depot_hours
    type: Button
    properties: { title: Opening hours }
    events: { onClick: [{ id: open_hours, type: Link, params: { pageId: hours } }] }
  kind: broken-link
  names: depot_hours
a request behind a drawer:
  file: pages/shipments.yaml
  after: details
  request: track_shipment
  block:
    id: track
    type: Button
    properties: { title: Track }
    events: { onClick: [{ id: track, type: Request, params: track_shipment }] }
  kind: failed-request
  names: track_shipment
a request behind an option in a dialog:
  file: pages/shipments.yaml
  on: edit.status
  request: hold_reasons
  set: { events: { onChange: [{ id: reasons, type: Request, params: hold_reasons, skip: { _ne: [{ _state: edit.status }, On hold] } }] } }
  kind: failed-request
  names: hold_reasons
an action behind a hover menu:
  file: pages/shipments.yaml
  on: views
  set:
    events:
      onClick:
        - { id: apply_view, type: SetState, params: { search: { _event: key } } }
        - { id: load, type: Request, params: search_shipments }
        - { id: show_roasts, type: CallMethod, params: { blockId: roasts, method: open }, skip: { _ne: [{ _event: key }, Coffee] } }
  kind: failed-action
  names: show_roasts
a backend that throws behind a confirmation:
  file: backend/shipments.ts
  edit: ["shipments.delete(reference);", "shipments.remove(reference);"]
  kind: failed-request
  names: delete_shipment
a request that is never answered:
  file: pages/customs.yaml
  after: manifest
  request: customs_status
  block:
    id: status
    type: Button
    properties: { title: Ask for the status }
    events: { onClick: [{ id: ask, type: Request, params: customs_status }] }
  also: { file: backend.ts, edit: ["routes: {", "routes: { customs_status: () => new Promise(() => {}),"] }
  kind: never-settles
  names: customs_status
an operator as a page opens:
  file: pages/customs.yaml
  after: declared_on
  block: { id: duty, type: Span, properties: { content: { _array.join: [{ _state: today }, ", "] } } }
  kind: operator-error
  names: duty
a script that throws:
  file: pages/customs.yaml
  after: manifest
  block:
    id: legacy
    type: DangerousHtml
    properties: { html: '<button onclick="openTariffBook()">Tariff book</button>', DOMPurifyOptions: { ADD_ATTR: [onclick] } }
  kind: uncaught-error
  names: openTariffBook
a MongoDB request that only an admin can send:
  file: pages/claims.yaml
  after: totals_chart
  request: { id: get_oldest, type: MongoDBAggregation, connectionId: claims_db, properties: { pipeline: [{ $oldest: 1 }] } }
  block:
    id: oldest
    type: Button
    visible: { _array.includes: [{ _if_none: [{ _user: roles }, []] }, admin] }
    properties: { title: Show the oldest }
    events: { onClick: [{ id: oldest, type: Request, params: get_oldest }] }
  kind: failed-request
  names: get_oldest
an operator that only fails for a clerk:
  file: pages/account.yaml
  after: profile
  block:
    id: desk
    type: Span
    properties:
      content:
        _string.toUpperCase: { _if: { test: { _array.includes: [{ _if_none: [{ _user: roles }, []] }, clerk] }, then: 7, else: desk } }
  kind: operator-error
  names: desk
a link to no page on the admin's page:
  file: pages/admin/team.yaml
  after: signed_in_as
  block: { id: audit_log, type: Anchor, properties: { title: Audit log, pageId: admin/audit } }
  kind: broken-link
  names: audit_log
a dead button on the admin's page:
  file: pages/admin/team.yaml
  after: no_invitations
  block: { id: remind, type: Button, properties: { title: Remind them }, events: { onclick: [{ id: load, type: Request, params: get_team }] } }
  kind: dead-control
  names: remind
an action behind an option on the admin's page:
  file: pages/admin/team.yaml
  on: invite.role
  set:
    events:
      onChange: [{ id: warn_of_rights, type: CallMethod, params: { blockId: rights, method: open }, skip: { _ne: [{ _state: invite.role }, admin] } }]
  kind: failed-action
  names: warn_of_rights
a misspelt page in an action:
  file: pages/account.yaml
  edit: ["pageId: booking", "pageId: bookings"]
  kind: broken-link
  names: start_booking
a request in a form's second stage:
  file: pages/sign_up.yaml
  after: verify
  request: resend_code
  block:
    id: resend
    type: Button
    properties: { title: Send it again }
    events: { onClick: [{ id: resend, type: Request, params: resend_code }] }
  kind: failed-request
  names: resend_code
a dead button behind a mailed link:
  file: pages/invitation.yaml
  after: accept
  block: { id: decline, type: Button, properties: { title: Decline } }
  kind: dead-control
  names: decline
an anchor to no page for signing in:
  file: pages/sign_in.yaml
  after: to_sign_up
  block: { id: forgot, type: Anchor, properties: { title: Forgot your password?, pageId: reset_password } }
  kind: broken-link
  names: forgot
