import { json } from 'node:stream/consumers';
import { createTransport } from 'nodemailer';

export function sendMail(port, { auth, ...mail }) {
  return createTransport({ host: '127.0.0.1', port, auth }).sendMail({ from: 'app@example.test', ...mail });
}

/**
 * Lets a journey choose when something happens in a page, with no timer. The page listens to the event stream
 * `/held`, which is no step's work, and calls `/happened` when it has acted on its event. `/release` sends that
 * event and is only answered then, so the step that calls it ends after the thing has happened.
 */
function heldEvent() {
  const signal = () => {
    const made = {};
    made.given = new Promise((resolve) => Object.assign(made, { give: resolve }));
    return made;
  };
  const [released, happened] = [signal(), signal()];
  return {
    async held(_, response) {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
      await released.given;
      response.write('data: now\n\n');
    },
    async release(_, response) {
      released.give();
      await happened.given;
      response.end();
    },
    happened(_, response) {
      happened.give();
      response.end();
    },
  };
}

/** Routes that every page of a case file can call. */
export function backend(mailPort) {
  const query = (request) => Object.fromEntries(new URL(request.url, 'http://site').searchParams);
  const answer = (request, response) => {
    const { delay = 0, status = 200, body = '{}', type = 'application/json', to } = query(request);
    const headers = { 'content-type': type, ...(to && { location: to }) };
    setTimeout(() => response.writeHead(Number(status), headers).end(body), Number(delay));
  };
  return {
    ...heldEvent(),
    answer,
    'answer.js': answer,
    never: () => {},
    longpoll: () => {},
    redirect: (_, response) => response.writeHead(302, { location: '/other' }).end(),
    stream(request, response) {
      response.writeHead(200, { 'content-type': query(request).type ?? 'text/event-stream' });
      const ticking = setInterval(() => response.write('data: tick\n\n'), 50);
      response.on('close', () => clearInterval(ticking));
    },
    /** With `again`, the first connection ends with no event. */
    'late-event'(request, response) {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
      if (request.headers['last-event-id']) response.write('data: news\n\n');
      else if ('again' in query(request)) response.end('retry: 1600\nid: 1\n\n');
      else setTimeout(() => response.write('data: news\n\n'), 1600);
    },
    'upgrade socket': (say) => setTimeout(() => say('news'), 1600),
    /** Three pieces, the last two after a pause. */
    pieces(request, response) {
      response
        .writeHead(200, { 'content-type': query(request).type, 'x-content-type-options': 'nosniff' })
        .write('1\n');
      setTimeout(() => response.write('2\n'), 200);
      setTimeout(() => response.end('3\n'), 400);
    },
    async mail(request, response) {
      await sendMail(mailPort, await json(request));
      response.end('{}');
    },
  };
}
