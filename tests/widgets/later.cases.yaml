apps: [ widgets, antd6 ]
passes:
  a far row by its key, and a grid's rows:
    pageId: grid
    steps:
      - click: { blockId: items, rowKey: row-3210, column: name }
      - expect: { state: { path: clicked.id, equals: 3210 } }
      - expect: { rows: { blockId: items, count: 5000 } }
      - expect: { hidden: { blockId: items, rowKey: row-5000 } }
  dropdowns are opened and read:
    pageId: selects
    steps:
      - expect: { value: { blockId: first, equals: null } }
      - open: first
      - open: first
      - click: { text: "No" }
      - expect: { effect: true }
      - expect: { value: { blockId: first, equals: "No" } }
      - select: { blockId: tags, value: Blue }
      - select: { blockId: tags, value: Red }
      - expect: { value: { blockId: tags, equals: [ Red, Blue ] } }
      - expect: { disabled: locked }
      - expect: { enabled: second }
  inputs of several parts are read whole:
    pageId: inputs
    steps:
      - expect: { value: { blockId: rating, equals: null } }
      - select: { blockId: rating, value: 7 }
      - expect: { value: { blockId: rating, equals: 7 } }
      - select: { blockId: pages, value: 3 }
      - expect: { value: { blockId: pages, equals: 3 } }
      - fill: { blockId: range, value: 2031-03-14 }
      - fill: { blockId: range, nth: 1, value: 2031-04-02 }
      - expect: { value: { blockId: range, equals: [2031-03-14, 2031-04-02] } }
fails:
  what may be in a grid's far rows is not taken for absent:
    pageId: grid
    steps: [ { expect: { text: { blockId: items, notContains: R4999C20 } } } ]
    message: 'Expected block "items" text not to contain "R4999C20": its grid has 5000 rows, and at most 200 are read through. Filter it first, or name a row or rowKey.'
  a far column of a row is read:
    pageId: grid
    timeout: 4000
    steps: [ { expect: { hidden: { blockId: items, row: 0, containing: R0C38 } } } ]
    message: 'Expected block "items" row 0 text containing "R0C38" to be hidden: it is visible, and reads "R0C38.".'
