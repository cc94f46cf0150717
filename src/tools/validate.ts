import { anything, list, name, object, record } from '../base/schema/schema.js';
import { describeProblems } from '../base/schema/validate.js';
import { fitting } from '../base/values/shrink.js';
import { describeProblem } from '../base/yaml/source.js';
import { checkData } from '../journey/check-data.js';
import type { Remark } from '../journey/check-ids.js';
import { checkTasks } from '../journey/check-tasks.js';
import { checkInline } from '../journey/inline.js';
import { countJourneys } from '../journey/load.js';
import { mentionsInSteps } from '../journey/mentions.js';
import { inlineJourneySchema, type Journey } from '../journey/schema.js';
import type { AppIndex } from '../lowdefy/config/app-index.js';
import { describeDataFaults } from '../project/journey-data.js';
import type { Settings } from '../project/settings.js';
import { remarksOn, validateFiles } from '../suite/validate.js';
import { selectForCaller } from './selection.js';
import { defineTool, directory } from './tool.js';

const BUDGETS = { error: 12_000, advice: 3000, unknown: 3000 };

type Line = { level: Remark['level']; text: string };

function validateInline(
  journey: unknown,
  index: AppIndex | undefined,
  configDirectory: string,
  { tasks }: Settings,
): Line[] {
  const { rows, problems } = checkInline(inlineJourneySchema, journey);
  if (problems.length === 0)
    problems.push(
      ...rows.flatMap((row) => checkTasks(mentionsInSteps((row.journey as Journey).steps), tasks)),
    );
  const remarks =
    problems.length > 0
      ? problems.map((problem) => ({ ...problem, level: 'error' as const }))
      : rows.flatMap((row) => remarksOn(row.journey as Journey, index));
  const dataFaults = (problems.length > 0 ? [] : rows).flatMap((row) =>
    describeDataFaults(checkData(row.journey as Journey, configDirectory, () => index)),
  );
  return [
    ...dataFaults.map((text) => ({ level: 'error' as const, text })),
    ...remarks.map((remark) => ({ level: remark.level, text: describeProblems([remark]) })),
  ];
}

export const validate = defineTool({
  name: 'lowdefy_validate',
  description:
    "Check journey files, or one journey, with no browser: the grammar, and ids that the app's YAML does not have.",
  effect: 'reads',
  schema: object(
    {
      paths: list(name(''), { description: 'Files or folders; all by default' }),
      journey: record('Instead of files', anything('')),
      directory,
    },
    [],
    {
      rule: ({ paths, journey }) => (paths && journey ? 'Give "paths" or "journey", not both.' : undefined),
    },
  ),
  briefs: { directory: '' },
  async run({ paths = [], journey, directory }, { engine }) {
    const project = engine.project(directory);
    const index = project.appIndex();
    const files = journey ? [] : selectForCaller(project, { paths }).files;
    const lines = journey
      ? validateInline(journey, index, project.directory, project.settings())
      : validateFiles(files, index).map((remark) => ({ level: remark.level, text: describeProblem(remark) }));
    const leftOut: string[] = [];
    const [errors, advice, unknown] = (['error', 'advice', 'unknown'] as const).map((level) => {
      const all = [...new Set(lines.filter((line) => line.level === level).map(({ text }) => text))];
      const kept = fitting(all, BUDGETS[level]);
      if (kept.length < all.length) leftOut.push(`${level}: the last ${all.length - kept.length}`);
      return kept;
    });
    const journeys = journey ? 1 : countJourneys(files);
    const valid = lines.every(({ level }) => level !== 'error');
    return {
      json: {
        valid,
        journeys,
        errors,
        advice,
        unknown,
        leftOut: leftOut.length > 0 ? leftOut : undefined,
        note: index ? undefined : project.whyNoIndex(),
      },
    };
  },
});
