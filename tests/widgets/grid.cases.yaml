apps: [widgets, antd6]
journey: { pageId: grid }
passes:
  far rows and columns, with no scroll step:
    steps:
      - click: { blockId: items, row: 4000, column: c38 }
      - expect: { state: { path: clicked, equals: { id: 4000, column: c38 } } }
      - click: { blockId: items, row: 0, column: name }
      - expect: { state: { path: clicked, equals: { id: 0, column: name } } }
      - expect: { text: { blockId: items, row: 4999, contains: R4999C20. } }
      - click: { blockId: items, row: 2500, text: Delete }
      - fill: { blockId: items, row: 3, column: note, value: Fragile }
      - expect: { text: { blockId: items, row: 3, column: note, contains: Fragile } }
    result: { state: { deleted: [2500] } }
  rows as displayed, after deleting and sorting:
    steps:
      - click: { blockId: items, row: 1, text: Delete }
      - click: { blockId: items, row: 1, text: Delete }
      - expect: { text: { blockId: items, row: 1, column: name, contains: Item 3. } }
      - click: { blockId: items, text: Id }
      - click: { blockId: items, text: Id }
      - click: { blockId: items, row: 0, column: actions }
    result: { state: { deleted: [1, 2, 4999] } }
  a far row by its key, and a grid's rows:
    steps:
      - click: { blockId: items, rowKey: row-3210, column: name }
      - expect: { state: { path: clicked.id, equals: 3210 } }
      - expect: { rows: { blockId: items, count: 5000 } }
      - expect: { hidden: { blockId: items, rowKey: row-5000 } }
fails:
  what is in a long grid is not counted in part:
    steps: [{ expect: { count: { text: Delete, equals: 0 } } }]
    message: 'Expected control "Delete" to have 0 matches: the page''s grid has 5000 rows, and at most 200 are read through. Filter it first, or give the blockId of where it would be.'
  the text of a row that is fading:
    steps:
      - click: { blockId: items, row: 1, text: Delete }
      - expect: { text: { blockId: items, row: 1, column: name, contains: Item 1. } }
    message: 'Expected block "items" row 1 column "name" text to contain "Item 1." but found "Item 2.".'
  a row past the end:
    steps: [{ click: { blockId: items, row: 5000 } }]
    message: 'Expected block "items" row 5000 to be actionable: the grid has 5000 rows, so there is no row 5000 (rows count from 0).'
  what may be in a grid's far rows is not taken for absent:
    steps: [ { expect: { text: { blockId: items, notContains: R4999C20 } } } ]
    message: 'Expected block "items" text not to contain "R4999C20": its grid has 5000 rows, and at most 200 are read through. Filter it first, or name a row or rowKey.'
  a far column of a row is read:
    timeout: 4000
    steps: [ { expect: { hidden: { blockId: items, row: 0, containing: R0C38 } } } ]
    message: 'Expected block "items" row 0 text containing "R0C38" to be hidden: it is visible, and reads "R0C38.".'
