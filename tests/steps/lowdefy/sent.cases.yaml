# What a Lowdefy page sends, and requests that go straight to Lowdefy's server.
app: example
passes:
  a request's payload and response, by page:
    pageId: shipments
    urlQuery: { search: TW-123 }
    steps:
      - expect: { text: { blockId: shipments_grid, row: 0, column: reference, matches: '^TW-\d+$' } }
      - remember: { as: first, blockId: shipments_grid, row: 0, column: reference }
      - expect: { text: { blockId: shipments_grid, contains: { _remembered: first } } }
      - fill: { blockId: search, value: no such shipment }
      - expect: { calls: { request: search_shipments, payload: { query: no such shipment }, response: { data: { rows: [] } } } }
      - remember: { as: sought, blockId: search }
      - expect: { value: { blockId: search, matches: '^no \w+' } }
      - goto: booking
      - expect: { calls: { request: search_shipments, pageId: shipments, payload: { query: { _remembered: sought } }, count: 1 } }
      - request: { pageId: admin/team, requestId: get_team, as: { roles: [ clerk ] } }
      - expect: { status: 500 }
      - expect: { error: does not exist }
fails:
  another payload:
    pageId: shipments
    urlQuery: { search: TW-123 }
    timeout: 700
    steps: [ { expect: { calls: { request: search_shipments, payload: { query: TW-124 } } } } ]
    message: |-
      Expected request "search_shipments" to have been called at least once with payload {"query":"TW-124"} but found 0.
      It was called once. Its payload differs. At "query": expected "TW-124", found "TW-123".
  no calls of a request that the named page does not have:
    pageId: customs
    timeout: 700
    steps: [ { expect: { calls: { request: save, pageId: customs, count: 0 } } } ]
    message: 'Expected request "save" of page "customs" to have been called 0 times: the page has no such request.'
