app: example
journey: { pageId: shipments, urlQuery: { search: TW-123 } }
passes:
  a hover menu, a mocked request and a list's blocks:
    urlQuery: {}
    mocks: [ { request: search_shipments, response: { data: { count: 1, rows: [ { reference: M-1 } ] } } } ]
    steps:
      - expect: { text: { blockId: shipments_grid, rowKey: M-1, column: reference, equals: M-1 } }
      - expect: { text: { blockId: shipments_grid, notContains: TW- } }
      - expect: { hidden: depots.9.book }
      - open: { text: Saved views }
      - click: { text: Bound for Japan }
      - expect: { calls: { request: search_shipments, count: 2 } }
fails:
  text in the last of a hundred rows:
    timeout: 6000
    steps: [ { expect: { hidden: { blockId: shipments_grid, containing: TW-12399 } } } ]
    message: 'Expected block "shipments_grid" text containing "TW-12399" to be hidden: it is visible, and reads "TW-12399".'
  no calls of a request that the page does not have:
    steps: [ { expect: { calls: { request: delete_shipmnt, count: 0 } } } ]
    message: 'Expected request "delete_shipmnt" to have been called 0 times: the page has no such request. Nearest: delete_shipment.'
  a block that no item of the list has:
    steps: [ { expect: { hidden: depots.0.bok } } ]
    message: 'Expected block "depots.0.bok" to be hidden: No block "depots.0.bok" on page "shipments". Nearest: depots.0.book, depots.0.row, depots.1.book.'
  a click on a title has no effect:
    steps: [ { click: page_title }, { expect: { effect: true } } ]
    message: "Expected the last action to change something: nothing changed: not the page, its state or its URL, and no call was made."
  a button with no action has no effect: { app: widgets, pageId: controls, steps: [ { click: chinese }, { click: terms_text }, { expect: { effect: true } } ], message: "Expected the last action to change something: nothing changed: not the page, its state or its URL, and no call was made." }
  a failed validation is no app error:
    {
      pageId: booking,
      steps: [ { click: book }, { expect: { error: Validation } } ],
      message: 'Expected the last action to cause an app error containing "Validation": it caused no app error.

        Validation stopped onClick of block "book": recipient (Enter who receives the shipment.), country (Choose a country.), weight (Enter the weight.), terms (Accept the terms to book.).'
    }
