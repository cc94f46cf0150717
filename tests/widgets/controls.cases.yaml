apps: [widgets, antd6]
journey: { pageId: controls }
passes:
  a click waits for a loading button, and lands once:
    # Less than the button's 3 s, so that the first step ends while it is loading.
    timeout: 2200
    steps: [{ click: slow }, { click: slow }]
    warnings: [unsettled]
    result: { state: { log: [slow, slow] } }
  panels, tabs and a two-character Chinese button:
    steps:
      - click: { text: 确定 }
      - expect: { text: { blockId: chinese, contains: 确定 } }
      - click: { text: Privacy }
      - expect: { visible: privacy_text }
      - click: { text: History }
      - click: { text: Print }
      - select: { blockId: tabs, value: Summary }
      - click: { text: Print }
    result: { state: { log: [chinese, history_print, summary_print] } }
fails:
  a button that never stops loading:
    timeout: 700
    steps: [{ click: stuck }, { click: stuck }]
    message: |-
      Expected block "stuck" to be actionable: it is still loading.
      The page did not settle. It was busy with: onClick of block "stuck".
  a disabled button:
    timeout: 700
    steps: [{ click: disabled }]
    message: 'Expected block "disabled" to be actionable: it is disabled.'
  "a block with visible: false":
    timeout: 700
    steps: [{ click: invisible }]
    message: 'Expected block "invisible" to be actionable: it is not rendered, because it has visible: false.'
  a misspelt id:
    timeout: 700
    steps: [{ click: chinees }]
    message: 'Expected block "chinees" to be actionable: No block "chinees" on page "controls". Nearest: chinese.'
  text in a collapsed panel:
    steps: [{ click: { text: Terms } }, { expect: { visible: { containing: within a month } } }]
    message: 'Expected text containing "within a month" to be visible: "within a month" is in the page, but it is in a collapsed panel.'
  a block in a hidden tab:
    steps: [{ click: { text: History } }, { expect: { visible: summary_print } }]
    message: 'Expected block "summary_print" to be visible: it is in a tab that is not selected.'
