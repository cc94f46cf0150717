/** A lead is one thing that may have caused a failure. */

export interface Line {
  brief: string;
  /** Each takes the place of the one before, while there is room. */
  medium?: string;
  full?: string;
}

export interface Lead {
  rank: number;
  lines: Line[];
  /** What it tells. A lead is left out when likelier ones have told the first of these. */
  tells?: unknown[];
}

/** How likely each kind of lead is to be the cause. Leads lose a little for each hop from the failed step. */
export const RANK = {
  /** An error in the target, or in a block around it. */
  fault: 100,
  /** The target is hidden, disabled or loading. */
  unusable: 95,
  stoppedEvent: 90,
  /** Config that reads what is not there, or that nothing uses, on the way of the target's data. */
  looseEnd: 85,
  target: 72,
  event: 70,
  source: 64,
  earlierWrite: 56,
  opening: 50,
  /** A fault that is not known to bear on the step. */
  elsewhere: 45,
};

export const LEADS_HEADING = 'Where to look, likeliest first:';

export const lead = (rank: number, brief: string, full?: string, ...tells: unknown[]): Lead => {
  const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
  return { rank, lines: [{ brief: `${capital(brief)}.`, full: full && `${capital(full)}.` }], tells };
};

const MOST_LEADS = 7;
/** The rest of the room is for the details of the likeliest leads, before more are named. */
const SHARE_FOR_NAMES = 0.65;

/** The likeliest leads as lines, which take at most `room` characters with their heading. */
export function fitLeads(leads: Lead[], room: number): string[] {
  const told = new Set<unknown>();
  const waiting = leads
    .toSorted((a, b) => b.rank - a.rank)
    .filter(({ lines, tells = [] }) => {
      const brief = lines[0]?.brief;
      if (told.has(brief) || (tells.length > 0 && told.has(tells[0]))) return false;
      for (const each of [brief, ...tells]) told.add(each);
      return true;
    })
    .slice(0, MOST_LEADS);
  const shown = new Map<Line, string>();
  let left = room - LEADS_HEADING.length - 1;
  const show = (line: Line, at: number, text: string): boolean => {
    const marked = (at === 0 ? '- ' : '    ') + text;
    const cost = marked.length - (shown.get(line)?.length ?? -1);
    if (cost > left) return false;
    left -= cost;
    shown.set(line, marked);
    return true;
  };
  const name = ({ lines }: Lead): boolean =>
    lines.every((line, at) => shown.has(line) || show(line, at, line.brief));
  const detail = ({ lines }: Lead): void => {
    for (const size of ['medium', 'full'] as const)
      for (const [at, line] of lines.entries()) if (line[size] && shown.has(line)) show(line, at, line[size]);
  };
  for (const each of waiting) if (left > room * (1 - SHARE_FOR_NAMES)) name(each);
  for (const each of waiting) {
    name(each);
    detail(each);
  }
  const lines = waiting.flatMap((each) => each.lines.flatMap((line) => shown.get(line) ?? []));
  return lines.length > 0 ? [LEADS_HEADING, ...lines] : [];
}
