/** Ends the run with one plain line, which any CI can read. */
export default class TotalsReporter {
  onBegin(_config, suite) {
    this.suite = suite;
  }

  onExit() {
    const outcomes = (this.suite?.allTests() ?? []).map((test) => test.outcome());
    const tally = (...kinds) => outcomes.filter((outcome) => kinds.includes(outcome)).length;
    console.log(
      `${tally('expected')} passed, ${tally('unexpected', 'flaky')} failed, ${tally('skipped')} skipped`,
    );
  }
}
