/** Where a project's runs meet its data sets. */
import { InvalidInputError } from '../base/errors.js';
import { describeProblems } from '../base/schema/validate.js';
import { describeProblem } from '../base/yaml/source.js';
import type { DataSet } from '../data/data-set.js';
import { checkData, type WithData } from '../journey/check-data.js';
import type { AppIndex } from '../lowdefy/config/app-index.js';

/** What is wrong with a journey's data, a line for each fault. */
export function describeDataFaults({ problems, inFile }: ReturnType<typeof checkData>): string[] {
  return [...problems.map((problem) => describeProblems([problem])), ...inFile.map(describeProblem)];
}

/** Undefined for a journey with no `data`. Throws when the journey and its set do not fit each other or the app. */
export function requireDataSet(
  journey: WithData,
  configDirectory: string,
  index: () => AppIndex | undefined,
): DataSet | undefined {
  const checked = checkData(journey, configDirectory, index);
  const faults = describeDataFaults(checked);
  if (faults.length > 0) throw new InvalidInputError(faults.join('\n'));
  return checked.set;
}
