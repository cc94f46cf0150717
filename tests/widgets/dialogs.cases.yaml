apps: [widgets, antd6]
journey: { pageId: dialogs }
passes:
  the open modal's OK, never a closed one's:
    steps:
      - click: open_a
      - expect: { visible: modal_a }
      - fill: { blockId: reason, value: Late }
      - select: { blockId: urgent, value: "Yes" }
      - fill: { blockId: due, value: 2031-03-14 }
      - click: { blockId: modal_a, text: OK }
      - click: open_b
      - expect: { text: { blockId: modal_b, contains: The second modal. } }
      - click: { text: OK, nth: 0 }
      - click: open_a
      - press: Escape
      - click: open_b
      - press: Escape
      - click: open_a
      - click: { text: OK }
    result:
      state: { reason: Late, urgent: "Yes", due: "2031-03-14T00:00:00.000Z", log: [a_ok, b_ok, a_cancel, b_cancel, a_ok] }
  the front-most Delete:
    steps:
      - click: open_confirm
      - expect: { visible: confirm }
      - click: { blockId: confirm, text: Delete }
      - click: open_drawer
      - expect: { visible: drawer }
      - click: { text: Delete }
      - click: { blockId: drawer, text: Ask first }
      - click: { text: Delete }
      - click: { blockId: drawer, text: Close }
      - click: { text: Delete }
      - click: { text: More }
      - click: { text: Archive }
    result: { state: { log: [confirm_ok, drawer_delete, confirm_ok, nav_delete, nav_archive] } }
  a dialog's own controls, by their keys:
    steps:
      - click: open_a
      - click: { blockId: modal_a, control: ok }
      - click: open_b
      - click: { blockId: modal_b, control: cancel }
      - click: open_confirm
      - click: { blockId: confirm, control: ok }
      - click: open_drawer
      - click: { blockId: drawer, control: close }
      - expect: { hidden: drawer }
    result: { state: { log: [a_ok, b_cancel, confirm_ok] } }
fails:
  a control that this release does not mark is not taken for hidden:
    steps: [{ click: open_a }, { expect: { hidden: { blockId: modal_a, control: okay } } }]
    message: 'Expected block "modal_a" control "okay" to be hidden: this release of Lowdefy does not mark its controls. Here, control takes ok, cancel or close of a Modal, ConfirmModal or Drawer. For others, use text.'
  a closed Modal:
    steps: [{ click: open_a }, { click: { text: Cancel } }, { expect: { visible: modal_a } }]
    message: 'Expected block "modal_a" to be visible: its dialog is closed.'
  a closed Drawer:
    steps: [{ click: open_drawer }, { press: Escape }, { expect: { visible: drawer } }]
    message: 'Expected block "drawer" to be visible: its dialog is closed.'
  a closed ConfirmModal, while another dialog is open:
    steps: [{ click: open_confirm }, { click: { text: Cancel } }, { click: open_b }, { expect: { visible: confirm } }]
    message: 'Expected block "confirm" to be visible: its dialog is closed.'
  a button behind a mask:
    steps: [{ click: open_b }, { click: open_a }]
    message: 'Expected block "open_a" to be actionable: it is covered by the open dialog "Modal B" (controls: Close, Cancel, OK).'
