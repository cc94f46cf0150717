app: widgets
journey: { pageId: cards }
passes:
  a card's own click, and the control in it:
    steps:
      - click: { blockId: card, self: true }
      - expect: { state: { path: log, equals: [card] } }
      - click: card
      - expect: { state: { path: log.1, equals: remove } }
      - click: card_remove
    warnings: [doubtful]
  a toast from an earlier action is doubted, though a new one stands beside it:
    steps:
      - click: save
      - click: save
      - expect: { visible: { text: Saved } }
      - select: { blockId: speed, value: Fast }
      - click: save
      - expect: { visible: { text: Too fast } }
      - expect: { visible: { text: Saved } }
    warnings: [doubtful]
    result: { warnings: [{ index: 6 }] }
  a value that is no option reads as blank:
    - expect: { value: { blockId: size, equals: "" } }
    - expect: { value: { blockId: speed, equals: "" } }
    - expect: { value: { blockId: tags, equals: [Red] } }
    - select: { blockId: size, value: Large }
    - expect: { value: { blockId: size, equals: l } }
  lists are counted, and groups read and cleared:
    - expect: { count: { blockId: tasks, equals: 2 } }
    - expect: { count: { blockId: nothing, equals: 0 } }
    - expect: { options: { blockId: shape, equals: [Round, Square] } }
    - select: { blockId: tags, value: Blue }
    - clear: tags
    - expect: { value: { blockId: tags, equals: [] } }
  a chart's data, and a text that no chart has written:
    pageId: unread
    steps:
      - expect: { property: { blockId: chart, path: option.series, equals: [{ data: [3, 5] }] } }
      - expect: { hidden: { text: Delete } }
fails:
  a card that its control fills:
    steps: [{ click: { blockId: full, self: true } }]
    message: 'Expected block "full" to be actionable: the controls in it cover all of it.'
  a selector whose state is no option:
    steps: [{ expect: { value: { blockId: size, equals: xl } } }]
    message: 'Expected block "size" value to equal "xl" but found "".'
  a radio group whose state is no option:
    steps: [{ expect: { value: { blockId: speed, equals: warp } } }]
    message: 'Expected block "speed" value to equal "warp" but found "".'
  a button group whose state is no option:
    steps: [{ expect: { value: { blockId: shape, equals: oval } } }]
    message: 'Expected block "shape" value to equal "oval" but found "".'
  boxes whose state has one that is no option:
    steps: [{ expect: { value: { blockId: tags, equals: [r, purple] } } }]
    message: 'Expected block "tags" value to equal ["r","purple"] but found ["Red"].'
  a list's item that is not shown does not count:
    steps: [{ expect: { count: { blockId: tasks, equals: 3 } } }]
    message: 'Expected block "tasks" to have 3 matches but found 2.'
  the count of a misspelt block:
    steps: [{ expect: { count: { blockId: taks, equals: 0 } } }]
    message: 'Expected block "taks" to have 0 matches: No block "taks" on page "cards". Nearest: tasks, tags.'
  a radio cannot be cleared:
    steps: [{ select: { blockId: speed, value: Fast } }, { clear: speed }]
    message: 'Expected block "speed" to be actionable: a radio button cannot be unticked.'
  a selector with no cross cannot be cleared:
    steps: [{ select: { blockId: fixed, value: One } }, { fill: { blockId: fixed, value: "" } }]
    message: 'Expected block "fixed" to be actionable: it has no clear button, so it cannot be cleared.'
  a chart's text is not taken for absent:
    pageId: unread
    steps: [{ expect: { text: { blockId: chart, notContains: Oslo } } }]
    message: 'Expected block "chart" text not to contain "Oslo": it holds a canvas, whose text cannot be read. For a chart''s data, use expect.property.'
  nor is it on the page as a whole:
    pageId: unread
    steps: [{ expect: { hidden: { text: Lagos } } }]
    message: 'Expected control "Lagos" to be hidden: it holds a canvas, whose text cannot be read. For a chart''s data, use expect.property.'
  a chart's series differs:
    pageId: unread
    steps: [{ expect: { property: { blockId: chart, path: option.series.0, equals: { data: [3, 4] } } } }]
    message: "Expected property \"option.series.0\" of block \"chart\" to match {\"data\":[3,4]} but found {\"type\":\"bar\",\"data\":[3,5]}.\nAt \"data.1\": expected 4, found 5."
  a misspelt property:
    pageId: unread
    steps: [{ expect: { property: { blockId: chart, path: option.serie, equals: null } } }]
    message: "Expected property \"option.serie\" of block \"chart\" to match null: it has no such property.\n\"option\" has no key \"serie\". Nearest: series."
  a block behind a skeleton is not hidden:
    <<: &stuck { pageId: unread, urlQuery: { stuck: true } }
    steps: [{ expect: { hidden: total } }]
    message: 'Expected block "total" to be hidden: it still shows its skeleton.'
  what holds a skeleton cannot be read:
    <<: *stuck
    steps: [{ expect: { text: { blockId: panel, notContains: Overdue } } }]
    message: 'Expected block "panel" text not to contain "Overdue": a part of it still shows a skeleton.'
