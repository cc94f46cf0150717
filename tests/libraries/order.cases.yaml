app: libraries
journey: { pageId: order }
passes:
  the journey of the README:
    steps:
      - fill: { label: Name, value: Kelp & Sons }
      - select: { label: Country, value: Norway }
      - click: { label: I accept the terms }
      - click: { text: Review }
      - click: { role: dialog, text: Place order }
      - expect: { visible: { text: Order placed } }
    result: { state: { order: { name: Kelp & Sons, country: Norway, terms: true } } }
