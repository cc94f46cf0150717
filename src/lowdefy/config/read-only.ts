/** Which requests are known to change nothing. Any doubt means that one is not. */
import { childOf, textOf } from '../../base/yaml/expand.js';
import type { Source } from '../../base/yaml/source.js';
import { type AppIndex, type Item, itemsOf } from './app-index.js';
import { childrenOf, isComputed } from './computed.js';

const READERS = [
  'MongoDBFind',
  'MongoDBFindOne',
  'ElasticsearchSearch',
  'GoogleSheetGetMany',
  'GoogleSheetGetOne',
];

function isReadingStage(stage: Source): boolean {
  return (
    stage.kind === 'map' && !isComputed(stage) && !stage.entries.has('$out') && !stage.entries.has('$merge')
  );
}

export function isReadOnly({ root }: AppIndex, { type = '', node }: Item): boolean {
  const properties = childOf(node, 'properties');
  if (childOf(childOf(root, 'cli'), 'refResolver')) return false;
  if (type === 'MongoDBAggregation') {
    const pipeline = childOf(properties, 'pipeline');
    // The driver makes this option a last `$out` stage.
    if (childOf(childOf(properties, 'options'), 'out')) return false;
    return pipeline?.kind === 'list' && childrenOf(pipeline).every(isReadingStage);
  }
  if (type !== 'AxiosHttp') return READERS.includes(type);
  const connection = itemsOf(childOf(root, 'connections')).find(
    ({ id }) => id === textOf(childOf(node, 'connectionId')),
  );
  const inherited = childOf(connection?.node, 'properties');
  const method = childOf(properties, 'method') ?? childOf(inherited, 'method');
  if (!connection || isComputed(properties) || isComputed(inherited)) return false;
  return method === undefined || /^(get|head)$/i.test(textOf(method) ?? '');
}

export function allowsWrites({ root }: AppIndex): boolean {
  const flag = ['cli', 'agentTools', 'allowWriteRequests'].reduce(childOf, root as Source | undefined);
  return flag?.kind === 'scalar' && flag.value === true;
}
