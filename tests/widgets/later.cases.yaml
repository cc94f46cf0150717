app: antd6
journey: { pageId: later }
passes:
  trees, by the label of a folded node:
    steps:
      - select: { blockId: place, value: Porto }
      - select: { blockId: places, value: Lagos }
      - select: { blockId: places, value: Oslo }
      - select: { blockId: places, value: Lagos }
      - select: { blockId: branch, value: Oslo }
      - expect: { value: { blockId: place, equals: Porto } }
      - expect: { value: { blockId: places, equals: [Lagos, Oslo] } }
      - expect: { value: { blockId: branch, equals: Oslo } }
    result: { state: { place: porto, places: [lagos, oslo], branch: oslo } }
  sliders, an editor and marked controls:
    steps:
      - fill: { blockId: weight, value: 0 }
      - expect: { state: { path: weight, equals: 0 } }
      - fill: { blockId: weight, value: 3215 }
      - fill: { blockId: hours, nth: 1, value: 15 }
      - expect: { value: { blockId: hours, equals: [9, 15] } }
      - fill: { blockId: letter, value: Dear Grace }
      - expect: { value: { blockId: letter, equals: Dear Grace } }
      - click: { blockId: more, control: button }
      - click: { blockId: more, control: copy }
    result: { state: { weight: 3215, hours: [9, 15], letter: <p>Dear Grace</p>, log: [copy] } }
  a far card of a list:
    steps:
      - select: { blockId: boat, value: Boat 41 }
      - select: { blockId: boat, value: Boat 41 }
      - expect: { visible: { blockId: boat, text: Boat 2 } }
      - expect: { value: { blockId: boat, equals: Boat 41 } }
      - expect: { count: { blockId: boat, text: In port, equals: 60 } }
    result: { state: { boat: b41 } }
fails:
  a tree has no such node:
    timeout: 2500
    steps: [{ select: { blockId: branch, value: Paris } }]
    message: 'Expected option "Paris" in block "branch": none of its 6 options is "Paris". Options: Africa, Durban, Lagos, Europe, Oslo, Porto.'
  a number between a slider's steps:
    steps: [{ fill: { blockId: weight, value: 12 } }]
    message: 'Expected block "weight" to be actionable: its slider steps from 10 to 15, so it cannot be 12.'
  a number past a slider's end:
    steps: [{ fill: { blockId: weight, value: 6000 } }]
    message: 'Expected block "weight" to be actionable: its slider goes from 0 to 5000.'
  a card that is scrolled away is not absent:
    timeout: 2500
    steps: [{ expect: { text: { blockId: boat, notContains: Boat 55 } } }]
    message: 'Expected block "boat" text not to contain "Boat 55" but found "Boat 55 In port Boat 56 In port Boat 57 In port Boat 58 In port Boat 59 In port".'
  a marked control that does not show:
    steps: [{ click: { blockId: more, control: copy } }]
    message: 'Expected block "more" control "copy" to be actionable: it shows no control "copy". Its controls: button.'
