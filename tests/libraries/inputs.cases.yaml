app: libraries
passes:
  editors get just the text, with its lines, brackets, indents and Markdown:
    pageId: editors
    steps:
      - expect: { value: { label: Write here, equals: "Old\nletter" } }
      - fill: { label: Write here, value: &letter "Dear Ada,\n\n- one\n1. two" }
      - expect: { state: { path: letter, equals: "Dear Ada,\n\n- one\n1. two\n" } }
      - expect: { value: { label: Write here, equals: *letter } }
      - clear: { label: Write here }
      - expect: { value: { label: Write here, equals: "" } }
      - fill: { label: Notes, value: "# Plan\n\nbe **bold**" }
      - expect: { state: { path: notes, equals: "<p># Plan</p><p></p><p>be **bold**</p>" } }
      - fill: { label: Notes, value: "be **bold**" }
      - expect: { state: { path: notes, equals: "<p>be **bold**</p>" } }
      - fill: { label: Notes, value: Plain words }
      - expect: { state: { path: notes, equals: <p>Plain words</p> } }
      - fill: { role: textbox, nth: 2, value: &code "if (a) {\n    b(\"[\");\n}" }
      - expect: { state: { path: script, equals: *code } }
      - expect: { value: { role: textbox, nth: 2, equals: *code } }
      - fill: { role: textbox, nth: 2, value: ( }
      - expect: { state: { path: script, equals: ( } }
      - expect: { value: { label: Say something, equals: "" } }
      - fill: { label: Say something, value: "a  b\nc" }
      - expect: { value: { label: Say something, equals: "a  b\nc" } }
  web components are filled and read, and an open dialog or drawer is in front:
    pageId: shoelace
    steps:
      - fill: { label: Name, value: Ada }
      - fill: { label: Story, value: "a\nb" }
      - fill: { label: I agree, value: true }
      - fill: { label: Alerts, value: false }
      - fill: { label: Volume, value: 35 }
      - expect: { value: { label: Name, equals: Ada } }
      - expect: { value: { label: Story, equals: "a\nb" } }
      - expect: { value: { label: I agree, equals: true } }
      - expect: { value: { label: Alerts, equals: false } }
      - expect: { value: { label: Volume, equals: 35 } }
      - expect: { hidden: { containing: cannot be undone } }
      - expect: { hidden: { containing: Only open orders } }
      - click: { text: Delete }
      - expect: { text: { role: dialog, contains: cannot be undone } }
      - click: { text: Delete }
      - expect: { hidden: { containing: cannot be undone } }
      - click: { text: Filters }
      - fill: { label: Name, value: Grace }
    result: { state: { name: Ada, story: "a\nb", terms: true, alerts: false, volume: 35, filter: Grace, log: [deleted] } }
  sliders, spin buttons, switches and sectioned dates:
    pageId: inputs
    steps:
      - fill: { label: Volume, value: 75 }
      - fill: { label: Zoom, value: 12 }
      - fill: { label: Guests, value: 5 }
      - fill: { label: Alerts, value: true }
      - fill: { label: Alerts, value: true }
      - fill: { label: Airplane mode, value: false }
      - expect: { value: { label: Volume, equals: 75 } }
      - expect: { value: { label: Zoom, equals: 12 } }
      - expect: { value: { label: Guests, equals: 5 } }
      - expect: { value: { label: Alerts, equals: true } }
      - fill: { label: Start, value: 2031-02-14 }
      - expect: { state: { path: start, equals: 2031-02-14 } }
      - expect: { value: { label: Start, equals: 02/14/2031 } }
      - clear: { label: Start }
      - expect: { value: { label: Start, equals: "" } }
      - fill: { label: Start, value: 1/2/2032 }
      - expect: { value: { label: Start, equals: 2032-01-02 } }
      - expect: { value: { label: Time, equals: "" } }
      - fill: { label: Time, value: "21:30" }
      - expect: { value: { label: Time, equals: "09:30 PM" } }
    result: { state: { volume: 75, zoom: 12, guests: 5, alerts: true, airplane: false, start: 2032-01-02, time: "21:30" } }
fails:
  an editor's line break is no space:
    pageId: editors
    steps: [{ expect: { value: { label: Write here, equals: Old letter } } }]
    message: 'Expected control labelled "Write here" value to equal "Old letter" but found "Old\nletter".'
  a closed dialog's slotted text is not visible:
    pageId: shoelace
    steps: [{ expect: { visible: { containing: cannot be undone } } }]
    message: 'Expected text containing "cannot be undone" to be visible: "cannot be undone" is in the page, but it or a parent has display: none.'
  a web component cuts the text:
    pageId: shoelace
    steps: [{ fill: { label: Code, value: ABCD } }]
    message: 'Expected control labelled "Code" to be actionable: the input holds "ABC" instead of "ABCD".'
  a slider has no such step:
    pageId: inputs
    steps: [{ fill: { label: Volume, value: 42 } }]
    message: 'Expected control labelled "Volume" to be actionable: the input holds "40" instead of "42".'
  a spin button ends before the number:
    pageId: inputs
    steps: [{ fill: { label: Guests, value: 9 } }]
    message: 'Expected control labelled "Guests" to be actionable: its spin button goes from 1 to 8.'
  a checkbox does not take its value:
    pageId: inputs
    steps: [{ fill: { label: Required, value: false } }]
    message: 'Expected control labelled "Required" to be actionable: it was clicked, and is still on.'
  a date has no such month:
    pageId: inputs
    steps: [{ fill: { label: Start, value: 14/03/2031 } }]
    message: 'Expected control labelled "Start" to be actionable: the input holds "04/03/2031" instead of "14/03/2031".'
