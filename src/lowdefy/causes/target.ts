/** Leads from what the step names: its block is missing, hidden, disabled or loading, or its text is elsewhere. */
import { distance } from 'fastest-levenshtein';
import { containsText } from '../../base/text/matching.js';
import { quote } from '../../base/text/wording.js';
import { isRecord } from '../../base/values/plain.js';
import { findBlock } from '../config/find.js';
import type { Inquiry } from './inquiry.js';
import { type Lead, lead, RANK } from './lead.js';
import type { Block, PageModel, Part } from './page-model.js';
import { overlaps, textsIn, withIndices } from './reads.js';

const INPUT_VERBS = ['fill', 'select', 'clear', 'upload', 'value', 'options', 'state'];

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? [];

/** From 0 to 1, by shared words or by letters. */
function likeness(wanted: string, text: string): number {
  if (text.length > 200) return 0;
  const [sought, given] = [wordsOf(wanted), wordsOf(text)];
  const shared =
    sought.filter((word) => given.includes(word)).length / Math.max(sought.length, given.length, 1);
  const letters =
    1 - distance(wanted.toLowerCase(), text.toLowerCase()) / Math.max(wanted.length, text.length, 1);
  return Math.max(shared, letters > 0.6 ? letters : 0);
}

const textsOf = (part: Block | PageModel['actions'][number]): string[] =>
  textsIn([part.fields, part.kind === 'block' && part.page.live(part.id)?.properties]);

/** The parts whose config has a text that the step looked for. Failing that, the one with the nearest text. */
export function holdersOfText(
  inquiry: Inquiry,
  page: PageModel,
): { parts: Part[]; leads: Lead[]; isExact?: true } {
  const all = [...page.blocks, ...page.actions];
  const { texts } = inquiry.question;
  const has = (text: string): boolean => texts.some((wanted) => containsText(text, wanted));
  const holders = all.filter((part) => textsOf(part).some(has)).slice(0, 2);
  const said = (part: Part): Lead => {
    const outcome = part.kind === 'action' && (page.lastRunOf(part)?.outcome?.outcome ?? 'not run');
    return lead(
      RANK.source,
      `${inquiry.name(part)} has that text${outcome ? `: ${outcome}` : ''}`,
      undefined,
      part,
    );
  };
  if (holders.length > 0) return { parts: holders, leads: holders.map(said), isExact: true };
  let best: { part?: Part; text?: string; score: number } = { score: 0.3 };
  for (const part of all)
    for (const text of textsIn(part.fields))
      for (const wanted of texts) {
        const score = likeness(wanted, text);
        if (score > best.score) best = { part, text, score };
      }
  if (!best.part) return { parts: [], leads: [] };
  const words = `the nearest text in the page's config is ${inquiry.say(best.text)}, in ${inquiry.name(best.part)}`;
  return { parts: [best.part], leads: [lead(RANK.target, words)] };
}

/** The page has no such block. It may be on another page, or have a new id. */
export function missingBlock(inquiry: Inquiry, page: PageModel, blockId: string): Lead[] {
  const { verb, usedBlockIds } = inquiry.question;
  const { pageId } = page.evidence;
  const homes = [...(inquiry.index?.pages.values() ?? [])].filter(
    (other) => other.id !== pageId && findBlock(other, blockId),
  );
  const elsewhere = homes
    .slice(0, 2)
    .map(({ id }) => `${quote(id)}${inquiry.aside({ pageId: id, blockId })}`);
  const used = usedBlockIds.map((id) => page.block(id));
  const lastUsed = page.blocks.indexOf(used.findLast(Boolean) as Block);
  const keysRead = page.parts.flatMap(({ reads }) => reads.filter(({ operator }) => operator === '_state'));
  const score = (block: Block, at: number): number => {
    const names = [block.id.replaceAll(/[_.]/g, ' '), ...textsIn(block.fields.properties).slice(0, 5)];
    const likest = Math.max(...names.map((name) => likeness(blockId.replaceAll(/[_.]/g, ' '), name)));
    const isUnread = page.holdsValue(block) && !keysRead.some(({ key }) => key && overlaps(key, block.id));
    return 4 * likest + Number(isUnread) + (at > lastUsed ? 1 / (at - lastUsed + 1) : 0);
  };
  const fits = (block: Block): boolean =>
    INPUT_VERBS.includes(verb)
      ? page.holdsValue(block)
      : verb !== 'click' || Object.keys(block.events).length > 0;
  const candidates = page.blocks
    .map((block, at) => ({
      block,
      score: at > 0 && fits(block) && !used.includes(block) ? score(block, at) : 0,
    }))
    .filter((each) => each.score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, 3)
    .map(({ block }) => `${quote(block.id)}${inquiry.aside(block.ref, block.type)}`);
  return [
    ...(homes.length > 0
      ? [
          lead(
            RANK.source,
            `page ${quote(pageId)} is shown, and ${quote(blockId)} is on page ${elsewhere.join(' and ')}`,
          ),
        ]
      : []),
    ...(candidates.length > 0
      ? [
          lead(
            homes.length > 0 ? RANK.source : RANK.looseEnd - 2,
            `if ${quote(blockId)} was renamed, it may now be ${candidates.join(' or ')}`,
          ),
        ]
      : []),
  ];
}

/** The outermost block around this one that is hidden, and any that is disabled or loading. */
export function unusable(inquiry: Inquiry, block: Block, liveId: string, rank: number): Lead[] {
  const { page } = block;
  const liveOf = ({ id }: Block) => page.live(withIndices(id, liveId));
  const because = (owner: Block, state: string, path: string[]): Lead => {
    const reads = owner.reads.filter((read) => path.every((key, at) => read.path[at] === key));
    const values = inquiry.values(reads, owner, liveId);
    const inner = owner === block ? '' : `, around ${quote(block.id)},`;
    const brief = `block ${quote(owner.id)}${inner} ${state}${inquiry.aside({ ...owner.ref, path })}`;
    return lead(rank, brief, values && `${brief}, which reads ${values}`, owner);
  };
  const around = page.around(block);
  const hidden = around.findLast((each) => liveOf(each)?.isInvisible);
  if (hidden) return [because(hidden, 'has visible: false', ['visible'])];
  return around.flatMap((each) => {
    const { properties, isLoading } = liveOf(each) ?? {};
    if (isLoading) return because(each, 'is loading', ['loading']);
    const isDisabled = isRecord(properties) && properties.disabled === true;
    return isDisabled ? because(each, 'is disabled', ['properties', 'disabled']) : [];
  });
}
