/** These run in pages and workers, mostly before the app. What they need later they save, as an app may replace it. */

type Method = (this: unknown, ...args: unknown[]) => unknown;

interface TemporalApi {
  Now: Record<string, Method> & { timeZoneId(): string };
  Instant: {
    fromEpochMilliseconds(ms: number): { toZonedDateTimeISO(zone: unknown): Record<string, Method> };
  };
}

export function shiftClock(shiftMs: number): void {
  const { apply, construct } = Reflect;
  const Real = Date;
  const realNow = Real.now;
  const asText = Real.prototype.toString;
  const shifted = (): number => realNow() + shiftMs;
  Real.now = shifted;
  globalThis.Date = new Proxy(Real, {
    apply: () => apply(asText, new Real(shifted()), []),
    construct: (target, args, subclass) => construct(target, args.length > 0 ? args : [shifted()], subclass),
  });
  Real.prototype.constructor = Date;

  const { prototype } = Intl.DateTimeFormat;
  const { formatToParts } = prototype;
  const formatOf = Object.getOwnPropertyDescriptor(prototype, 'format')?.get as () => Method;
  prototype.formatToParts = function (date) {
    return apply(formatToParts, this, [date === undefined ? shifted() : date]);
  };
  Object.defineProperty(prototype, 'format', {
    get() {
      const format = apply(formatOf, this, []);
      return (date: unknown = shifted()) => format(date);
    },
  });

  const temporal: TemporalApi | undefined = Reflect.get(globalThis, 'Temporal');
  if (!temporal) return;
  const { Now } = temporal;
  const { timeZoneId } = Now;
  const { fromEpochMilliseconds } = temporal.Instant;
  const zoned = (zone: unknown = timeZoneId()) => fromEpochMilliseconds(shifted()).toZonedDateTimeISO(zone);
  Now.instant = () => fromEpochMilliseconds(shifted());
  Now.zonedDateTimeISO = zoned;
  Now.plainDateTimeISO = (zone) => zoned(zone).toPlainDateTime?.();
  Now.plainDateISO = (zone) => zoned(zone).toPlainDate?.();
  Now.plainTimeISO = (zone) => zoned(zone).toPlainTime?.();
}

export function shiftUptime(shiftMs: number): void {
  const realNow = performance.now.bind(performance);
  performance.now = () => realNow() + shiftMs;
}

/** The browser expires cookies by the real time. This must run before `shiftClock`. */
export function shiftCookies(shiftMs: number): void {
  const { apply } = Reflect;
  const { now, parse } = Date;
  const { exec } = RegExp.prototype;
  const { ceil } = Math;

  const cookie = globalThis.Document && Object.getOwnPropertyDescriptor(Document.prototype, 'cookie');
  if (cookie) {
    Object.defineProperty(Document.prototype, 'cookie', {
      set(value: unknown) {
        let text = `${value}`;
        // The browser ignores a date with no month name or no time, and reads any other as GMT.
        const date = apply(exec, /;\s*expires\s*=([^;]*[a-z]{3}[^;]*?\d:\d\d?:\d\d?)/i, [text])?.[1];
        const leftMs = date ? parse(`${date} GMT`) - now() - shiftMs : undefined;
        // Max-Age overrules Expires. An invalid date gives NaN, which the browser ignores.
        if (leftMs !== undefined && !apply(exec, /;\s*max-age\s*=\s*-?\d/i, [text]))
          text += `; max-age=${ceil(leftMs / 1000)}`;
        apply(cookie.set as Method, this, [text]);
      },
    });
  }

  type Item = { expires?: unknown } | null;
  const store = globalThis.CookieStore?.prototype as Record<'set' | 'get' | 'getAll', Method> | undefined;
  if (!store) return;
  const { set, get, getAll } = store;
  const moved = (item: Item, byMs: number): Item =>
    item?.expires === undefined || item.expires === null ? item : { ...item, expires: +item.expires + byMs };
  store.set = function (...args) {
    return apply(set, this, args.length === 1 ? [moved(args[0] as Item, -shiftMs)] : args);
  };
  store.get = async function (...args) {
    return moved((await apply(get, this, args)) as Item, shiftMs);
  };
  store.getAll = async function (...args) {
    const items = (await apply(getAll, this, args)) as Item[];
    for (let at = 0; at < items.length; at += 1) items[at] = moved(items[at] as Item, shiftMs);
    return items;
  };
}
