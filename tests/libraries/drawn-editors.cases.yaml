# Code editors that draw their own text, and take keys in a field that nobody sees.
app: libraries
journey: { pageId: drawn-editors }
passes:
  CodeMirror 5 and Ace are filled, read and cleared:
    - expect: { value: { label: Query, equals: select 1 } }
    - fill: { label: Query, value: "count(\n  *)" }
    - fill: { label: Rules, value: "if (a) {\n  b\n}" }
    - expect: { state: { path: query, equals: "count(\n  *)" } }
    - expect: { state: { path: rules, equals: "if (a) {\n  b\n}" } }
    - expect: { value: { label: Rules, equals: "if (a) {\n  b\n}" } }
    - clear: { label: Query }
    - clear: { label: Rules }
    - expect: { value: { label: Query, equals: "" } }
    - expect: { state: { path: rules, equals: "" } }
fails:
  the unseen field of CodeMirror 5 is empty, and the editor is not:
    steps: [ { expect: { value: { label: Query, equals: "" } } } ]
    message: Expected control labelled "Query" value to equal "" but found "select 1".
  Ace holds another text:
    steps: [ { expect: { value: { label: Rules, equals: new rules } } } ]
    message: Expected control labelled "Rules" value to equal "new rules" but found "old rules".
