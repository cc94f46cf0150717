# Virtual lists, which are known by their shape alone.
app: libraries
journey: { pageId: virtual-lists }
passes:
  react-window, whose props say where a far item is:
    urlQuery: { kind: react-window, length: 10000 }
    steps:
      - expect: { visible: { text: code-39f } }
      - click: { text: Ship, near: Parcel 9000 }
      - expect: { rows: { role: list, count: 10000 } }
      - click: { role: list, row: 5000, text: Ship }
      - expect: { state: { path: log, equals: [ Parcel 9000, Parcel 5000 ] } }
  TanStack Virtual, with items of several heights in the order of their texts:
    urlQuery: { kind: tanstack, length: 10000 }
    steps:
      - click: { text: Ship, near: Parcel 9000 }
      - expect: { state: { path: log, equals: [ Parcel 9000 ] } }
  a list that the window scrolls:
    urlQuery: { kind: window, length: 120 }
    steps:
      - expect: { count: { text: Ship, equals: 120 } }
      - expect: { hidden: { text: Parcel 120 } }
      - click: { text: Ship, near: Parcel 110 }
      - expect: { state: { path: log, equals: [ Parcel 110 ] } }
  a table with spacer rows:
    urlQuery: { kind: table }
    steps:
      - expect: { text: { role: grid, row: 150, column: Name, equals: Parcel 150 } }
      - expect: { text: { role: grid, row: 3, column: Name, equals: Parcel 3 } }
      - expect: { rows: { role: grid, count: 200 } }
      - expect: { text: { role: grid, containing: Parcel 77, column: Name, equals: Parcel 77 } }
fails:
  an item that is scrolled away is not absent:
    urlQuery: { kind: tanstack, length: 80 }
    steps: [ { expect: { hidden: { text: Parcel 70 } } } ]
    message: 'Expected control "Parcel 70" to be hidden: it is visible, and reads "Parcel 70".'
  the rendered items are not all:
    urlQuery: { kind: react-window, length: 60 }
    timeout: 2500
    steps: [ { expect: { count: { text: Parcel 50, equals: 0 } } } ]
    message: 'Expected control "Parcel 50" to have 0 matches but found 1.'
  a list that is too long to read, on a page that is slow but has not hung:
    urlQuery: { kind: react-window, length: 10000, scrollMs: 150 }
    timeout: 500
    steps: [ { expect: { text: { role: list, notContains: Parcel 10001 } } } ]
    message: 'Expected the list text not to contain "Parcel 10001": its list is over 100 screens long, and no more are read through. Filter it first.'
  a rendered row of a table is not its first:
    urlQuery: { kind: table }
    steps:
      - expect: { visible: { role: grid, row: 100 } }
      - expect: { text: { role: grid, row: 0, column: Name, equals: Parcel 100 } }
    message: 'Expected the grid row 0 column "Name" text to equal "Parcel 100" but found "Parcel 0".'
