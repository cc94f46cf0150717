app: libraries
passes:
  SortableJS, within a list, by a handle, to another list and beyond a scroller's end:
    pageId: sortable
    steps:
      - drag: { text: Apple, to: { text: Cherry } }
      - expect: { state: { path: Fruit, equals: "Banana,Cherry,Apple" } }
      - drag: { text: Slice, to: { text: Wash } }
      - expect: { state: { path: Steps, equals: "Slice,Wash,Peel" } }
      - drag: { text: Cherry, to: { label: Basket } }
      - expect: { state: { path: Basket, equals: Cherry } }
      - drag: { text: T1, to: { text: T15 } }
      - expect: { state: { path: Tracks, matches: "T15,T1,T16" } }
  dnd-kit, with an activation distance, a delay and a handle, and down the page:
    pageId: dnd-kit
    steps:
      - drag: { text: Apple, to: { text: Banana } }
      - expect: { state: { path: Fruit, equals: "Banana,Apple,Cherry" } }
      - drag: { text: Slice, to: { text: Wash } }
      - expect: { state: { path: Steps, equals: "Slice,Wash,Peel" } }
      - drag: { text: T2, to: { text: T27 } }
      - expect: { state: { path: Tracks, matches: "T27,T2,T28" } }
      - drag: { text: T29, to: { text: T3 } }
      - expect: { state: { path: Tracks, matches: "^T1,T29,T3," } }
