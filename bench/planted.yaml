# Each bug replaces a text in a file of the example app. `journey` (a part of its name) must then fail at the step that holds `at`.
# `id` is the innermost block, action or request that the edit is in, after the edit. For an edit to the backend, it is the
# request or action that calls that code; for an access rule, the page.
a block is renamed:
  file: pages/booking.yaml
  edit: ["- id: notes", "- id: remarks"]
  id: remarks
  journey: an insured
  at: "blockId: notes"
a button is disabled:
  file: pages/booking.yaml
  edit: ["title: Book shipment,", "title: Book shipment, disabled: true,"]
  id: book
  journey: an insured
  at: "click: book"
a conditional input never shows:
  file: pages/booking.yaml
  edit: ["_eq: [{ _state: insured }, true]", "_eq: [{ _state: insured }, yes]"]
  id: declared_value
  journey: an insured
  at: "declared_value"
an option is missing:
  file: pages/booking.yaml
  edit: ["[Parcel, Pallet, Crate]", "[Parcel, Crate]"]
  id: packaging
  journey: an insured
  at: "value: Pallet"
an option has the wrong value:
  file: pages/booking.yaml
  edit: ["value: sms", "value: text"]
  id: notify
  journey: an insured
  at: "path: notify"
the query string is ignored:
  file: pages/booking.yaml
  edit: ["{ _url_query: depot }", "{ _url_query: hub }"]
  id: read_depot
  journey: an insured
  at: "Hamburg depot"
the request is skipped:
  file: pages/booking.yaml
  edit: ["params: book_shipment }", "params: book_shipment, skip: true }"]
  id: book
  journey: an insured
  at: "request: book_shipment"
the dialog never opens:
  file: pages/booking.yaml
  edit: ["args: [{ open: true }]", "args: [{ open: false }]"]
  id: confirm
  journey: an insured
  at: "visible: booked_modal"
the payload takes the wrong field:
  file: pages/booking.yaml
  edit: ["weight: { _state: weight }\n", "weight: { _state: pieces }\n"]
  id: book_shipment
  journey: an insured
  at: "booked_summary"
a link leads to the wrong page:
  file: pages/booking.yaml
  edit: ["pageId: shipments\n                urlQuery", "pageId: account\n                urlQuery"]
  id: view_shipment
  journey: an insured
  at: "/shipments?search"
a limit is not validated:
  file: pages/booking.yaml
  edit: ["1] }, 1000]", "1] }, 10000]"]
  id: weight
  journey: an incomplete
  at: "1 to 1000"
a field is no longer required:
  file: pages/booking.yaml
  edit: ["required: Choose a country.", "required: false"]
  id: country
  journey: an incomplete
  at: "blockId: country"
a price is wrong:
  file: backend/shipments.ts
  edit: ["Express: 3.5", "Express: 3"]
  id: book_shipment
  journey: an insured
  at: "booked_summary"
a grid column is gone:
  file: pages/shipments/grid.yaml
  edit: ["field: price,", "field: cost,"]
  id: shipments_grid
  journey: 4000 rows
  at: "column: price"
a row button opens nothing:
  file: pages/shipments/grid.yaml
  edit: ["colId }, details]", "colId }, detail]"]
  id: show_details
  journey: 4000 rows
  at: "visible: details_drawer"
the search does not reach the backend:
  file: pages/shipments.yaml
  edit: ["query: { _state: search }", "query: { _state: query }"]
  id: search_shipments
  journey: saved views
  at: "path: count"
a menu item is renamed:
  file: pages/shipments.yaml
  edit: ["Bound for Japan", "To Japan"]
  id: views
  journey: saved views
  at: "Bound for Japan"
a list row links to the first depot:
  file: pages/shipments.yaml
  edit: ["depot: { _state: depots.$.name }", "depot: { _state: depots.0.name }"]
  id: open_booking
  journey: saved views
  at: "Antwerp depot"
an edit is not saved:
  file: pages/shipments.yaml
  edit: ["status: { _state: edit.status }", "status: { _state: selected.status }"]
  id: update_shipment
  journey: edits a shipment
  at: "contains: On hold"
a delete deletes nothing:
  file: backend/shipments.ts
  edit: ["shipments.delete(reference);", ""]
  id: delete_shipment
  journey: edits a shipment
  at: "Shipments found: 0"
the admin page is open to all:
  file: lowdefy.yaml
  edit: ["admin: [admin/team]", "admin: [invitation]"]
  id: admin/team
  journey: kept out
  at: "/404"
the invitation goes to the wrong address:
  file: backend/accounts.ts
  edit: ["to: email,\n    subject: 'You", "to: 'desk@example.test',\n    subject: 'You"]
  id: invite_member
  journey: invites a colleague
  at: "email:"
the mailed link has a wrong token:
  file: backend/accounts.ts
  edit: ["?token=", "?token=x"]
  id: invite_member
  journey: invites a colleague
  at: "invitation_summary"
any password is accepted:
  file: backend/accounts.ts
  edit: ["account.password === password", "password"]
  id: login
  journey: with a password
  at: "sign_in_error"
the mail has no code:
  file: backend/accounts.ts
  edit: ["code is ${code}.", "code is on its way."]
  id: send_code
  journey: mailed code
  at: "fromEmail"
