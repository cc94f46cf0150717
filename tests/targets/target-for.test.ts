import { readdirSync } from 'node:fs';
import { parse } from 'node:path';
import { roles } from 'aria-query';
import fc from 'fast-check';
import { ROLES } from '../../dist/protocol/roles.js';
import { APPS } from '../support/cases.js';
import { expect, test } from '../support/fixtures.js';

const pagesIn = (folder) =>
  readdirSync(`fixtures/pages/${folder}`, { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => parse(name).name);

const PAGES = {
  libraries: pagesIn('libraries/src'),
  antd6: pagesIn('antd6/src/pages'),
  widgets: pagesIn('lowdefy/widgets/pages'),
  example: ['booking', 'shipments', 'customs', 'account', 'admin/team', 'sign_in', 'sign_up', 'invitation'],
};

/** In the page. Each of `picks` chooses one of the controls, which are found here with no help from the engine. */
async function roundTrips(page, picks) {
  const deep = (root) =>
    [...root.querySelectorAll('*')].flatMap((each) => [
      each,
      ...(each.shadowRoot ? deep(each.shadowRoot) : []),
    ]);
  const controls = deep(document).filter((each) => {
    const { left, top, width, height } = each.getBoundingClientRect();
    const isControl = each.matches(
      'a, button, input, select, textarea, [contenteditable=true], [role=combobox], [role=tab], [role=slider], [role=switch], [role=menuitem]',
    );
    return (
      isControl &&
      each.getRootNode().elementFromPoint(left + width / 2, top + height / 2) === each &&
      each.checkVisibility({ opacityProperty: true })
    );
  });
  const trips = [];
  for (const element of new Set(picks.flatMap((pick) => controls[pick % controls.length] ?? []))) {
    const target = page.targetFor(element);
    const found = target && (await page.findControl(target));
    trips.push({
      html: element.outerHTML.slice(0, 120),
      target,
      isIt: found?.element === element && (found.tied?.length ?? 1) === 1,
    });
  }
  return trips;
}

for (const [name, pageIds] of Object.entries(PAGES)) {
  test(`a control's target resolves to it alone, on every page of ${name}`, async ({
    open,
    lowdefy,
    hosted,
  }) => {
    const run = await open(await APPS[name]({ lowdefy, hosted }), {
      pageId: pageIds[0],
      user: { roles: ['admin'] },
    });
    const trips = [];
    for (const [seed, pageId] of pageIds.entries()) {
      if (seed > 0) expect((await run.step({ goto: pageId }, [])).status).toBe('ok');
      const picks = fc.sample(fc.nat(9999), { seed, numRuns: 25 });
      trips.push(
        ...(await run.read((person) => person.read(roundTrips, picks, 30_000))).map((trip) => ({
          pageId,
          ...trip,
        })),
      );
    }
    expect(trips.length).toBeGreaterThan(pageIds.length);
    expect(trips.filter(({ isIt }) => !isIt)).toEqual([]);
  });
}

test("the roles that a target may name are the standard's", () => {
  const isUsable = (role) =>
    !roles.get(role).abstract && !/^(doc|graphics)-|^(none|presentation|generic)$/.test(role);
  expect(ROLES).toEqual(roles.keys().filter(isUsable).sort());
});
