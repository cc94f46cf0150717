import { expect, test } from '../support/fixtures.js';

const FILE = { 'content-disposition': 'attachment; filename="orders.csv"', 'content-type': 'text/csv' };

function routes() {
  let answerSlow = () => {};
  return {
    page: `<script>
      const save = (blob, download) => Object.assign(document.createElement('a'), { href: URL.createObjectURL(blob), download }).click();
      </script>
      <a href="/file">Attachment</a> <a href="/file" target="_blank">Tab</a> <a href="/file" download>Link</a>
      <a href="data:text/plain,Dear%20Ada" download="note.txt">Data</a>
      <button onclick="save(new Blob(['Grace']), 'blob.txt')">Blob</button>
      <button onclick="window.open('/file')">Window</button>
      <button onclick="const tab = window.open(); setTimeout(() => { tab.location = '/file' }, 100)">Later</button>
      <a href="/missing" download>Missing</a>
      <a href="/short" download>Short link</a> <a href="/short" target="_blank">Short tab</a>
      <button onclick="fetch('/broken').then((answer) => answer.blob()).then((blob) => save(blob, 'orders.csv'))">Broken</button>
      <a href="/slow" download>Slow</a> <button onclick="fetch('/release')">Release</button> <button>Nothing</button>`,
    file: (_, response) => response.writeHead(200, FILE).end('id,name\n1,Ada\n'),
    broken: (_, response) => response.writeHead(500).end('It broke'),
    short: (_, response) =>
      response
        .writeHead(200, { ...FILE, 'content-length': 5000 })
        .write('x'.repeat(2000), () => response.socket.end()),
    slow(_, response) {
      answerSlow = () => response.writeHead(200, FILE).end('late');
    },
    release(_, response) {
      answerSlow();
      response.end();
    },
  };
}

const saves = (text, download = {}) => [{ click: { text } }, { expect: { download } }];

test('attachments, blobs and data are downloads, in a new tab too', async ({ run, site }) => {
  const orders = { name: 'orders.csv', contains: '1,Ada' };
  const steps = [
    ...['Attachment', 'Tab', 'Window', 'Link', 'Later'].flatMap((text) => saves(text, orders)),
    ...saves('Data', { name: 'note.txt', contains: 'Dear Ada' }),
    ...saves('Blob', { contains: 'Grace' }),
  ];
  const result = await run(await site(routes()), { pageId: 'page', steps });
  expect(result.failure?.message).toBeUndefined();
  expect(result.warnings ?? []).toEqual([]);
});

for (const [title, steps, said] of [
  ['answered 404', saves('Missing'), 'failed: the server refused it'],
  ['cut short', saves('Short link'), 'or broke off'],
  ['cut short in a new tab', saves('Short tab'), 'or broke off'],
  ['saved by a script from an error', saves('Broken'), '/broken was answered with status 500'],
  ['with other text', saves('Blob', { contains: 'Ada' }), '"blob.txt" reads "Grace"'],
  ['with another name', saves('Blob', { name: 'blob' }), 'it saved "blob.txt"'],
  ['of an earlier action', [...saves('Blob'), ...saves('Nothing')], 'it began no download'],
  [
    'that an earlier action asked for',
    [{ click: { text: 'Slow' } }, ...saves('Release')],
    'it began no download',
  ],
])
  test(`a file ${title} fails the check`, async ({ run, site }) => {
    const { failure } = await run(await site(routes()), { pageId: 'page', timeout: 800, steps });
    expect(failure?.message).toContain(said);
    expect(failure.index).toBe(steps.length - 1);
  });
