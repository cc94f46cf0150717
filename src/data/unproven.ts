/** Connections of which no request has shown the database before the run. The run's own requests then have to. */
import { CannotRunError } from '../base/errors.js';
import { quote } from '../base/text/wording.js';
import type { Connection, PageRequest } from './connections.js';
import type { RunData } from './run-data.js';
import type { UseMeter } from './use-meter.js';

/** Connections that share an address. The meter counts the use of our collections by these requests. */
export interface Group {
  connections: Connection[];
  requests: PageRequest[];
  meter: UseMeter;
}

export class Unproven {
  constructor(
    private readonly groups: Set<Group>,
    /** What to do when the app turns out to use another database. */
    private readonly advice: string,
  ) {}

  has(connection: Connection): boolean {
    return [...this.groups].some(({ connections }) => connections.includes(connection));
  }

  readonly assertUsed: RunData['assertUsed'] = async (wasAnswered) => {
    for (const group of this.groups) {
      const answered = group.requests.find(({ page, request }) =>
        wasAnswered({ pageId: page.id, request: request.id }),
      );
      if (answered && (await this.look(group)) === false)
        throw new CannotRunError(
          `The app does not use the data set's database: it answered the request ${quote(answered.request.id)} of page ${quote(answered.page.id)} without reading or writing it. The journey was stopped, and that request may have changed the app's own database. ${this.advice}`,
        );
    }
  };

  readonly apartFromApp: RunData['apartFromApp'] = async (work) => {
    for (const group of this.groups) await this.look(group);
    const answer = await work();
    for (const { meter } of this.groups) await meter.reset();
    return answer;
  };

  private async look(group: Group): Promise<boolean | undefined> {
    const wasUsed = await group.meter.wasUsed();
    if (wasUsed) this.groups.delete(group);
    return wasUsed;
  }
}
