/** Putting our own code around the browser's methods, without the app seeing a difference. */

import { enter } from './causes.js';
import { beginWork, type NewWork } from './work.js';

type Method = (this: never, ...args: unknown[]) => unknown;

/** Replaces each method that this browser has with what `around` makes of it. */
export function wrapMethods<Self>(
  holder: object | undefined,
  names: string,
  around: (self: Self, call: (args?: unknown[]) => unknown, name: string, args: unknown[]) => unknown,
): void {
  const all = names === '*' ? Object.keys(holder ?? {}) : names.split(' ');
  for (const name of all) {
    const method: Method | undefined = holder && Reflect.get(holder, name);
    if (!holder || typeof method !== 'function') continue;
    const wrapped = {
      [name](this: Self, ...args: unknown[]): unknown {
        return around(this, (given = args) => Reflect.apply(method, this, given), name, args);
      },
    };
    Object.assign(holder, wrapped);
  }
}

export const prototypeOf = (className: string): object | undefined =>
  Reflect.get(window, className)?.prototype;

/** The promise is work until it settles, and what awaits it goes on under the same cause. */
export function asWork<T>(promise: Promise<T>, work: NewWork): Promise<T> {
  const end = beginWork(work);
  // A new promise, so that a rejection which the app does not handle is still reported.
  return promise.finally(() => {
    enter(work.cause);
    end();
  });
}

/** Tells of each new instance of those classes that this browser has. */
export function onConstruct(classNames: string, made: (instance: never) => void): void {
  const construct = (target: FunctionConstructor, args: unknown[], subclass: FunctionConstructor): object => {
    const instance = Reflect.construct(target, args, subclass);
    made(instance as never);
    return instance;
  };
  for (const name of classNames.split(' '))
    if (name in window) Reflect.set(window, name, new Proxy(Reflect.get(window, name), { construct }));
}
