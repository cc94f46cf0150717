import { json } from 'node:stream/consumers';
import { createTransport } from 'nodemailer';

export function sendMail(port, { auth, ...mail }) {
  return createTransport({ host: '127.0.0.1', port, auth }).sendMail({ from: 'app@example.test', ...mail });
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
    answer,
    'answer.js': answer,
    never: () => {},
    longpoll: () => {},
    redirect: (_, response) => response.writeHead(302, { location: '/other' }).end(),
    stream(_, response) {
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      const ticking = setInterval(() => response.write('data: tick\n\n'), 50);
      response.on('close', () => clearInterval(ticking));
    },
    async mail(request, response) {
      await sendMail(mailPort, await json(request));
      response.end('{}');
    },
  };
}
