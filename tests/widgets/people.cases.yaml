apps: [widgets, antd6]
journey: { pageId: people }
passes:
  far rows are found by their text, formatted or not:
    - expect: { text: { blockId: debtors, contains: Person 58. } }
    - expect: { visible: { text: R 30.00 } }
    - click: { blockId: debtors, containing: Person 45. }
    - expect: { state: { path: clicked, equals: Person 45. } }
    - expect: { text: { blockId: debtors, containing: Person 2., column: owed, equals: R 6.00 } }
    - click: { blockId: debtors, containing: R 150.00, column: actions, text: Edit }
    - expect: { state: { path: clicked, equals: Person 50. } }
    - expect: { text: { blockId: debtors, containing: Lagos, nth: 2, column: name, equals: Person 59. } }
    - click: { blockId: debtors, text: Edit, nth: 3 }
    - expect: { state: { path: clicked, equals: Person 3. } }
    - expect: { count: { blockId: debtors, text: Edit, equals: 60 } }
    - expect: { count: { blockId: debtors, containing: Lagos, column: name, equals: 3 } }
    - expect: { hidden: { blockId: debtors, containing: Person 60., column: name } }
  a column's filter, floating or in its menu:
    - fill: { blockId: debtors, column: city, value: Lagos }
    - expect: { rows: { blockId: debtors, count: 3 } }
    - fill: { blockId: debtors, column: name, value: "39" }
    - expect: { rows: { blockId: debtors, count: 1 } }
    - clear: { blockId: debtors, column: name }
    - expect: { rows: { blockId: debtors, count: 3 } }
  a row's own click, and a text that several rows hold:
    steps:
      - click: { blockId: debtors, row: 1 }
      - click: { blockId: debtors, row: 2, self: true }
      - expect: { state: { path: clicked, equals: Person 2. } }
      - expect: { text: { blockId: debtors, containing: Lagos, column: name, equals: Person 19. } }
    warnings: [doubtful, ambiguous-target]
fails:
  a pattern that rules out what a far row says:
    timeout: 3000
    steps: [{ expect: { text: { blockId: debtors, matches: '^(?!.*Person 58).+' } } }]
    message: 'Expected block "debtors" text to match /^(?!.*Person 58).+/ but found "Name City Owed Person 0. Durban R 0.00 Edit Person 1. Durban R 3.00 Edit Person 2. Durban R 6.00 Edit Person 3. Durban R 9.00 Edit Person 4. Durban R 12.00 Edit Person 5. Durban R 15.00 Edit Person 6. Durban R 18.00 Edit Person 7. Durban R 21.00 Edit Person 8. Durban R 24.00 Edit Person 9. Durban R… (3265 more characters).'
  the cell of the row that holds a text differs:
    steps: [{ expect: { text: { blockId: debtors, containing: Person 52., column: city, equals: Lagos } } }]
    message: 'Expected block "debtors" row containing "Person 52." column "city" text to equal "Lagos" but found "Durban".'
  a far row that holds a text is not hidden:
    timeout: 4000
    steps: [{ expect: { hidden: { blockId: debtors, containing: R 156.00, column: name } } }]
    message: 'Expected block "debtors" row containing "R 156.00" column "name" to be hidden: it is visible, and reads "Person 52.".'
  a column with no filter:
    steps: [{ fill: { blockId: debtors, column: owed, value: "3" } }]
    message: 'Expected block "debtors" column "owed" to be actionable: that column has no filter to type in.'
