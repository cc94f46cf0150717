import { oneLine, type Paint } from '../report/text.js';

const CLEAR = '\r\x1b[2K';
// With wrapping off, a long line is cut at the edge and can still be cleared.
const [NO_WRAP, WRAP] = ['\x1b[?7l', '\x1b[?7h'];
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';

/** A line at the foot of a terminal that says what is going on. Elsewhere it prints nothing. */
export class Progress {
  private text = '';
  private ticks = 0;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly stream: NodeJS.WriteStream,
    private readonly paint: Paint,
  ) {}

  show(text: string): void {
    if (!this.stream.isTTY || process.env.TERM === 'dumb') return;
    this.text = oneLine(text);
    this.timer ??= setInterval(() => this.draw(), 120).unref();
    this.draw();
  }

  /** Call it before printing. `show` brings the line back. */
  hide(): void {
    if (!this.timer) return;
    clearInterval(this.timer);
    this.timer = undefined;
    this.stream.write(CLEAR);
  }

  private draw(): void {
    this.stream.write(
      CLEAR + NO_WRAP + this.paint('dim', `${SPINNER[this.ticks++ % SPINNER.length]} ${this.text}`) + WRAP,
    );
  }
}
