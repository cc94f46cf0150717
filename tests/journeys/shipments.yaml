- name: a shipment 4000 rows down opens its details
  pageId: shipments
  steps:
    - wait: { request: search_shipments }
    - expect: { text: { blockId: shipments_grid, row: 4000, column: reference, contains: TW-14000 } }
    - expect: { text: { blockId: shipments_grid, row: 4000, column: price, contains: "627" } }
    - click: { blockId: shipments_grid, row: 4000, text: Details }
    - expect: { visible: details_drawer }
    - expect: { text: { blockId: details, contains: Juniper Paper } }
    - expect: { state: { path: selected.reference, equals: TW-14000 } }
    - screenshot: details

- name: search, saved views and depots lead to the right place
  pageId: shipments
  steps:
    - wait: { state: count }
    - fill: { blockId: search, value: TW-1234 }
    - expect: { state: { path: count, equals: 10 } }
    - expect: { text: { blockId: shipments_grid, row: 9, column: reference, contains: TW-12349 } }
    - click: { text: Saved views }
    - click: { text: Bound for Japan }
    - expect: { state: { path: search, equals: Japan } }
    - expect: { text: { blockId: shipments_grid, row: 1, column: reference, contains: TW-10018 } }
    - expect: { text: { blockId: result_count, notContains: "found: 10" } }
    - click: { text: Depots }
    - expect: { text: { blockId: depots.1.heading, equals: Antwerp } }
    - expect: { value: { blockId: depots.1.cutoff, equals: "16:30" } }
    - click: depots.1.book
    - expect: { text: { blockId: page_subtitle, contains: Antwerp depot } }
    - back: true
    - expect: { title: { equals: Shipments | Tidewater Freight } }

# It books its own shipment and finds it by its new reference, so it touches no other row.
- name: a clerk edits a shipment and then deletes it
  pageId: booking
  steps:
    - _ref: _shared/complete-booking.yaml
    - click: book
    - click: { text: View shipment }
    - expect: { state: { path: count, equals: 1 } }
    - click: { blockId: shipments_grid, row: 0, text: Edit }
    - expect: { value: { blockId: edit.status, equals: Booked } }
    - expect: { value: { blockId: edit.recipient, equals: Otter Books } }
    - clear: edit.recipient
    - click: { text: Save }
    - expect: { text: { blockId: edit.recipient, contains: Enter who receives the shipment. } }
    - fill: { blockId: edit.recipient, value: Otter Books Ltd }
    - select: { blockId: edit.status, value: On hold }
    - click: { text: Save }
    - expect: { text: { blockId: shipments_grid, row: 0, column: recipient, contains: Otter Books Ltd } }
    - expect: { text: { blockId: shipments_grid, row: 0, column: status, contains: On hold } }
    - click: { blockId: shipments_grid, row: 0, text: Delete }
    - expect: { visible: { text: Delete this shipment? } }
    - expect: { text: { blockId: delete_warning, contains: Otter Books Ltd } }
    - click: { text: Delete }
    - wait: { request: delete_shipment }
    - expect: { text: { blockId: result_count, contains: "Shipments found: 0" } }
    - expect: { rows: { blockId: shipments_grid, count: 0 } }
