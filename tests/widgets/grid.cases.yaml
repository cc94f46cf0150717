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
fails:
  the text of a row that is fading:
    steps:
      - click: { blockId: items, row: 1, text: Delete }
      - expect: { text: { blockId: items, row: 1, column: name, contains: Item 1. } }
    message: 'Expected block "items" row 1 column "name" text to contain "Item 1." but found "Item 2.".'
  a row past the end:
    steps: [{ click: { blockId: items, row: 5000 } }]
    message: 'Expected block "items" row 5000 to be actionable: the grid has 5000 rows, so there is no row 5000 (rows count from 0).'
