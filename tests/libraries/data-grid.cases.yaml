# MUI's DataGrid: 250 rows in pages of 100, of which it renders only the rows and columns in view.
app: libraries
journey: { pageId: data-grid }
passes:
  rows and columns that are scrolled away:
    - expect: { rows: { role: grid, count: 100 } }
    - expect: { text: { role: grid, row: 80, column: Home town, equals: Town 80 } }
    - expect: { text: { role: grid, row: 2, column: name, equals: Member 2 } }
    - click: { role: grid, row: 61, text: Open }
    - click: { role: grid, rowKey: m33, text: Open }
    - expect: { text: { role: grid, containing: Town 47, column: Age, equals: '67' } }
    - expect: { state: { path: log, equals: [ open m61, open m33 ] } }
  rows as they are displayed, after paging and sorting:
    - click: { label: Go to next page }
    - expect: { text: { role: grid, row: 70, column: name, equals: Member 170 } }
    - click: { label: Go to next page }
    - expect: { rows: { role: grid, count: 50 } }
    - expect: { text: { role: grid, notContains: Town 170 } }
    - click: { role: grid, containing: Age }
    - click: { role: grid, containing: Age }
    - expect: { text: { role: grid, row: 40, column: name, equals: Member 209 } }
  an editable cell:
    - fill: { role: grid, row: 40, column: Home town, value: Oslo }
    - expect: { state: { path: log, equals: [ 'm40: Member 40, Oslo' ] } }
fails:
  a cell that is not editable:
    steps: [ { fill: { role: grid, row: 1, column: Age, value: '5' } } ]
    message: 'Expected the grid row 1 column "Age" to be actionable: it has no input, and opens no editor.'
  a text in a far row and column is not absent:
    timeout: 2500
    steps: [ { expect: { hidden: { role: grid, text: Town 30 } } } ]
    message: 'Expected the grid control "Town 30" to be hidden: it is visible, and reads "Town 30".'
  a row of the next page:
    steps: [ { expect: { visible: { role: grid, row: 100 } } } ]
    message: 'Expected the grid row 100 to be visible: the table has 100 rows, so there is no row 100 (rows count from 0).'
