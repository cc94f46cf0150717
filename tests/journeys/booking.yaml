- name: a clerk books an insured shipment
  tags: [smoke]
  pageId: booking
  user: { name: Ben Lindqvist, roles: [clerk] }
  urlQuery: { depot: Hamburg }
  steps:
    - expect: { text: { blockId: page_subtitle, contains: Hamburg depot } }
    - fill: { blockId: recipient, value: Kelp & Sons }
    - select: { blockId: country, value: New Zealand }
    - fill: { blockId: pickup, value: "2031-03-14" }
    - select: { blockId: service, value: Express }
    - select: { blockId: notify, value: Text message }
    - fill: { blockId: notes, value: Ring at the side gate. }
    - select: { blockId: packaging, value: Pallet }
    - fill: { blockId: weight, value: 120 }
    - select: { blockId: handling, value: Fragile }
    - select: { blockId: handling, value: Keep dry }
    - click: insured
    - fill: { blockId: declared_value, value: 4500 }
    - click: terms
    - expect: { state: { path: country, equals: NZ } }
    - expect: { state: { path: notify, equals: [sms] } }
    - expect: { state: { path: handling, equals: [fragile, dry] } }
    - click: book
    - wait: { request: book_shipment }
    - expect: { visible: booked_modal }
    - expect: { text: { blockId: booked_summary, contains: "Kelp & Sons in New Zealand. Price: EUR 445." } }
    - expect: { state: { path: booked.pickup, equals: "2031-03-14" } }
    - expect:
        calls:
          request: book_shipment
          payload: { service: Express, packaging: Pallet, pieces: 1, weight: 120 }
    - screenshot: booked
    - click: { text: View shipment }
    - expect: { url: { contains: /shipments?search= } }
    - expect: { text: { blockId: shipments_grid, row: 0, column: recipient, contains: Kelp & Sons } }
    - expect: { text: { blockId: shipments_grid, row: 0, column: depot, contains: Hamburg } }

- name: an incomplete booking says what is missing
  pageId: booking
  steps:
    - expect: { value: { blockId: service, equals: Standard } }
    - expect: { value: { blockId: packaging, equals: Parcel } }
    - expect: { value: { blockId: pieces, equals: 1 } }
    - fill: { blockId: weight, value: 1500 }
    - click: insured
    - click: book
    - expect: { text: { blockId: recipient, contains: Enter who receives the shipment. } }
    - expect: { text: { blockId: country, contains: Choose a country. } }
    - expect: { text: { blockId: weight, contains: We carry 1 to 1000 kg. } }
    - expect: { text: { blockId: declared_value, contains: Enter the value to insure. } }
    - expect: { text: { blockId: terms, contains: Accept the terms to book. } }
    - expect: { state: { path: booked, equals: null } }
    - screenshot: validation

- name: a weight that we cannot carry is not booked
  pageId: booking
  cases:
    - { name: nothing, weight: 0, message: We carry 1 to 1000 kg. }
    - { name: too heavy, weight: 1001, message: We carry 1 to 1000 kg. }
    - { name: left empty, weight: "", message: Enter the weight. }
  steps:
    - _ref: _shared/complete-booking.yaml
    - fill: { blockId: weight, value: { _case: weight } }
    - click: book
    - expect: { text: { blockId: weight, contains: { _case: message } } }
    - expect: { calls: { request: book_shipment, count: 0 } }

- name: a failing backend loses nothing that was typed
  pageId: booking
  mocks:
    - { request: book_shipment, status: 503, response: The desk is closed for stocktaking. }
  steps:
    - _ref: _shared/complete-booking.yaml
    - click: book
    - expect: { error: closed for stocktaking }
    - expect: { visible: { containing: closed for stocktaking } }
    - expect: { hidden: booked_modal }
    - expect: { value: { blockId: country, equals: Iceland } }
    - expect: { enabled: book }
