# Markup of real apps and libraries, cut down to what misleads.
pages:
  page: |
    <style>.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%) }</style>
    <nav><a href="/other">Town</a></nav><p><label>Town</label><input oninput="state.town = value"></p>
    <p><input type="checkbox" id="t" style="opacity: 0" onchange="state.terms = checked"><label for="t"><a href="/other">Terms</a></label></p>
    <p><button id="a" role="switch" aria-checked="false" class="unseen" onclick="ariaChecked = ariaChecked === 'false'"></button><label for="a">Alerts</label></p>
    <div style="width: 40px" onclick="firstChild.ariaChecked = true"><input type="checkbox" role="switch" aria-label="Night" aria-checked="false" class="el-switch__input" style="width: 0; height: 0; opacity: 0"><span style="background: grey; padding: 0 15px"></span></div>
    <div role="checkbox" aria-checked="false"><input type="checkbox" aria-label="Row"></div>
    <p><span title="Actions" style="cursor: pointer; padding: 8px; background: grey" onclick="log('actions')"></span>
      <button onclick="log('watch')">☆<span class="unseen">Watch</span></button></p>
    <div role="search" aria-label="Filter" style="background: grey"><input style="opacity: 0" onfocus="style.opacity = 1" oninput="state.filter = value"></div>
    <div><div class="status pair"><div class="name">Status:</div><div>New</div></div>
      <div class="priority pair"><div class="name">Priority:</div><div>High</div></div></div>
  choices: |
    <div style="border: 1px solid"><input role="combobox" aria-label="Team" readonly style="width: 1px; opacity: 0"><span class="el-select__placeholder">Sales</span></div><br>
    <div style="border: 1px solid"><span role="listbox"><button role="option">Grace</button></span><input role="combobox" aria-label="Watchers" style="border: 0"></div><br>
    <div><span>1<button aria-label="Clear selected item">×</button></span><button role="combobox" aria-label="Groups">Choose groups</button></div>
    <button aria-haspopup="listbox" aria-label="Labels">Choose labels</button>
  tables: |
    <table><tr><td><label>Status</label><td><select><option>Open</select></table>
    <div><div><table><thead><tr><th>Name<th>Age</table></div><div><table><tr><td>Ada<td>36<tr><td>Grace<td>45</table></div></div>
  grid: |
    <div role="grid"><div role="row"><span role="gridcell"><input type="checkbox"></span><span role="columnheader">Name</span></div>
      <div role="row"><span role="gridcell"><input type="checkbox"></span><span role="gridcell">Ada</span></div></div>
  dates: |
    <div><input aria-label="From" aria-controls="days" onfocus="$('days').hidden = false"><input aria-label="To" aria-controls="days"></div>
    <div onclick="log('card')"><input aria-label="Due" onfocus="$('days').hidden = false"><input aria-label="Note" style="margin-left: 200px"></div>
    <div id="days" class="calendar" hidden style="position: absolute">26 27 28</div>
    <script>
    onkeydown = ({ key }) => void (key === 'Enter' && log(document.querySelectorAll('input')[1].value));
    onmousedown = () => ($('days').hidden = true);
    </script>
  cart: |
    <table><tr><td>Ladder<td><input value="1"><tr><td>Drill<td><input value="2"></table>
    <table><tr><th>Offer<tr><td>Saw</table>
  around: |
    <div><div><table><thead><tr><th>Name</table></div><div><table><tr><td>Ada</table></div><p>Grace was removed</p></div>
  totals: |
    <div><table style="border-spacing: 0"><thead><tr><th>Name<tbody></table><table><tr><td>Total 0</table></div>
  corner: |
    <table><tr><td><th>Plan<th>Price<tr><td>1<td>Basic<td>5<tr><td><th>Team<th>9</table>
  lookalikes: |
    <div role="checkbox" aria-checked="true" aria-label="Paid"><input type="checkbox" aria-label="Mark"></div>
    <div style="width: 90px"><input type="checkbox" aria-label="Archive" style="visibility: hidden"><span>Locked</span></div>
    <div style="border: 1px solid"><ul role="listbox"><li role="option" aria-selected="false">Oslo</ul><input role="combobox" aria-label="City" style="border: 0"></div>
  other: Other
passes:
  controls that something else draws or names:
    steps:
      - fill: { label: Town, value: Oslo }
      - fill: { label: Terms, value: true }
      - fill: { label: Alerts, value: true }
      - fill: { label: Night, value: true }
      - click: { text: Actions }
      - click: { text: Watch }
      - fill: { label: Filter, value: web }
      - expect: { count: { role: checkbox, equals: 2 } }
      - expect: { visible: { text: New, near: "Status:" } }
    result: { state: { town: Oslo, terms: true, filter: web, log: [ actions, watch ] } }
  the rows of a table whose header is another table:
    pageId: tables
    steps:
      - expect: { rows: { role: grid, count: 2 } }
      - expect: { text: { role: grid, containing: Grace, column: Age, equals: "45" } }
  a range's calendar is closed once both ends are in:
    pageId: dates
    steps:
      - fill: { label: From, value: 2031-03-14 }
      - fill: { label: To, value: 2031-03-20 }
      - expect: { hidden: { containing: 26 27 } }
    result: { state: { log: [ "2031-03-20" ] } }
  a date beside another field is no range, and closing its calendar clicks nothing:
    pageId: dates
    steps:
      - fill: { label: Due, value: 2031-03-14 }
      - expect: { hidden: { containing: 26 27 } }
      - expect: { state: { path: log, equals: [ "" ] } }
fails:
  a prompt that is not marked as one is no value:
    pageId: choices
    steps: [ { expect: { value: { label: Labels, matches: .+ } } } ]
    message: 'Expected control labelled "Labels" value to match /.+/: it reads "Choose labels", which may be a prompt and no value. Check its words with expect.text.'
  a table of fields with no labels is a table:
    pageId: cart
    steps: [ { expect: { rows: { role: grid, count: 1 } } } ]
    message: 'Expected the grid to have 1 row: 2 grids or lists match. Say which with label or nth.'
  words beside a split table are not in it:
    pageId: around
    steps: [ { expect: { text: { role: grid, contains: Grace } } } ]
    message: 'Expected the grid text to contain "Grace" but found "Ada".'
  the totals under an empty table are not its row:
    pageId: totals
    steps: [ { expect: { rows: { role: grid, count: 1 } } } ]
    message: 'Expected the grid to have 1 row: 2 grids or lists match. Say which with label or nth.'
  only the first row has an empty corner:
    pageId: corner
    steps: [ { expect: { rows: { role: grid, count: 1 } } } ]
    message: 'Expected the grid to have 1 row but found 2.'
  a box around an input keeps its own name:
    pageId: lookalikes
    steps: [ { expect: { hidden: { role: checkbox, label: Paid } } } ]
    message: 'Expected checkbox labelled "Paid" to be hidden: it is visible.'
  a box and its input that disagree have no value:
    pageId: lookalikes
    steps: [ { expect: { value: { label: Mark, equals: false } } } ]
    message: 'Expected control labelled "Mark" value to equal false: its input and the box around that disagree on whether it is ticked.'
  words beside a hidden input do not draw it:
    pageId: lookalikes
    steps: [ { expect: { visible: { label: Archive } } } ]
    message: 'Expected control labelled "Archive" to be visible: no visible control has the label "Archive". The inputs here: { label: "Paid" }, { label: "Mark" }, { label: "City" }.'
  options above the input are not chosen:
    pageId: lookalikes
    steps: [ { expect: { value: { label: City, equals: Oslo } } } ]
    message: 'Expected control labelled "City" value to equal "Oslo" but found "".'
  a switch that its label draws is not hidden:
    steps: [ { expect: { hidden: { label: Alerts } } } ]
    message: 'Expected control labelled "Alerts" to be hidden: it is visible, and reads "Alerts".'
  near does not take the next pair's value:
    steps: [ { expect: { visible: { text: High, near: "Status:" } } } ]
    message: 'Expected control "High" near "Status:" to be visible: the row or card of "Status:" has none. Others: { containing: "High" }.'
  a choice that is called a placeholder is not blank:
    pageId: choices
    steps: [ { expect: { value: { label: Team, equals: "" } } } ]
    message: Expected control labelled "Team" value to equal "" but found "Sales".
  tags before the input are not blank:
    pageId: choices
    steps: [ { expect: { value: { label: Watchers, equals: "" } } } ]
    message: Expected control labelled "Watchers" value to equal "" but found "Grace".
  a prompt beside a count is no value:
    pageId: choices
    steps: [ { expect: { value: { label: Groups, equals: Choose groups } } } ]
    message: 'Expected control labelled "Groups" value to equal "Choose groups": it shows how many are chosen, and not which. Open it, and check the option.'
  a table that lays out a form is not counted:
    pageId: tables
    steps: [ { expect: { rows: { role: grid, count: 1 } } } ]
    message: Expected the grid to have 1 row but found 2.
  a header with a box in it is no row:
    pageId: grid
    steps: [ { expect: { rows: { role: grid, count: 2 } } } ]
    message: Expected the grid to have 2 rows but found 1.
