import { Inquiry } from '../../dist/lowdefy/causes/inquiry.js';
import { fitLeads } from '../../dist/lowdefy/causes/lead.js';
import { readsIn } from '../../dist/lowdefy/causes/reads.js';
import { expect, test } from '../support/fixtures.js';

test('leads keep within their room, likeliest first, and lose details before names', () => {
  const leads = [10, 30, 20].map((rank) => ({
    rank,
    lines: [{ brief: `lead ${rank}`, full: `lead ${rank} ${'x'.repeat(100)}` }],
  }));
  const lines = fitLeads(leads, 200);
  expect(lines.slice(1)).toEqual([`- lead 30 ${'x'.repeat(100)}`, '- lead 20', '- lead 10']);
  expect(lines.join('\n').length).toBeLessThan(200);
  expect(fitLeads(leads, 20)).toEqual([]);
});

test("a template reads the fields that it prints, but not its loop's own names", () => {
  const template = '{{ name }} {{ due | date("ll") }} {% for tag in tags %}{{ tag.text }}{% endfor %}';
  const reads = readsIn({ html: { _nunjucks: { template, on: { _state: 'rows.$' } } } });
  expect(reads.map(({ key }) => key)).toEqual(['rows.$.name', 'rows.$.due', 'rows.$']);
});

test('a lead masks whatever is under a private key, unless it is empty', () => {
  const user = {
    tokens: { access: 'at-1' },
    password: 4711,
    'x-api-key': 'k-1',
    secret: null,
    team: 'north',
  };
  const inquiry = new Inquiry({}, { pages: [], user });
  const part = { kind: 'block', page: { requests: [], evidence: {} } };
  const said = `${inquiry.say(user, 200)} ${inquiry.values([{ operator: '_user', key: 'tokens.access' }], part)}`;
  expect(said).not.toMatch(/at-1|4711|k-1/);
  expect(said).toContain('"secret":null,"team":"north"} _user tokens.access = ');
});
