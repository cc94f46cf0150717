import { once } from 'node:events';
import PostalMime from 'postal-mime';
import { SMTPServer, type SMTPServerDataStream } from 'smtp-server';
import { Changes } from '../base/changes.js';
import { LIMITS } from '../base/limits.js';
import { type Mail, type MailSource, toMail } from './mail.js';

// A sender that has named a recipient and then stalls must not hold a step up for long.
const LONGEST_DELIVERY_MS = 1000;

/** The library holds its greeting back for 100 ms, to catch spammers. The app's request would wait that long for each mail. */
class PromptServer extends SMTPServer {
  override connect(...[socket, options]: Parameters<SMTPServer['connect']>): void {
    super.connect(socket.setNoDelay(), options);
    const connection = [...this.connections].at(-1);
    connection?.connectionReady();
    Object.assign(connection ?? {}, { connectionReady() {} });
  }
}

async function receive(stream: SMTPServerDataStream, to: string[]): Promise<Mail> {
  const chunks: Buffer[] = [];
  for await (const chunk of stream) if (stream.byteLength <= LIMITS.mailBytes) chunks.push(chunk);
  if (stream.sizeExceeded) {
    throw Object.assign(new Error(`The mail is larger than ${LIMITS.mailBytes} bytes`), {
      responseCode: 552,
    });
  }
  const { subject, html, text } = await PostalMime.parse(Buffer.concat(chunks));
  return toMail({ to, subject, html, text });
}

/** Accepts any mail from anybody on loopback. A mail is delivered before its sender is told so. */
export async function startSmtpSink(port: number, deliver: (mail: Mail) => void): Promise<MailSource> {
  const sending = new Set<string>();
  const changes = new Changes();
  const sent = (session: { id: string }): void => {
    sending.delete(session.id);
    changes.notify();
  };
  const server = new PromptServer({
    // The certificate that comes with the server has expired.
    disabledCommands: ['STARTTLS'],
    authOptional: true,
    authMethods: ['PLAIN', 'LOGIN', 'XOAUTH2', 'CRAM-MD5'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 50,
    size: LIMITS.mailBytes,
    onAuth: ({ username }, _, done) => done(null, { user: username || 'anybody' }),
    onConnect(session, done) {
      sending.add(session.id);
      done();
    },
    onMailFrom(_, session, done) {
      sending.add(session.id);
      done();
    },
    onClose: sent,
    onData(stream, session, done) {
      receive(
        stream,
        session.envelope.rcptTo.map(({ address }) => address),
      )
        .then(deliver)
        .then(() => done(), done)
        .finally(() => sent(session));
    },
  });
  // A sender that hangs up is no error of ours.
  server.on('error', () => {});
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    async catchUp() {
      if (!(await changes.until(() => sending.size === 0, LONGEST_DELIVERY_MS))) sending.clear();
    },
    close: () => new Promise((resolve) => server.close(resolve)),
  };
}
