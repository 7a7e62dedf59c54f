import type { EventEmitter } from "events";

/** Node's events.on, which the events package does not have. `pick` makes a value of an event's arguments. */
export function on(
  emitter: EventEmitter,
  name: string,
  options: { close?: string[] } = {},
  pick: (args: unknown[]) => unknown = (args) => args,
): AsyncIterableIterator<unknown> {
  const values: unknown[] = [];
  const waiting: ((result: IteratorResult<unknown>) => void)[] = [];
  const end = { done: true, value: undefined } as const;
  let taken = 0;
  let closed = false;

  function receive(...args: unknown[]): void {
    const resolve = waiting.shift();
    if (resolve) resolve({ done: false, value: pick(args) });
    else values.push(pick(args));
  }
  function close(): void {
    closed = true;
    emitter.off(name, receive);
    for (const resolve of waiting.splice(0)) resolve(end);
  }
  emitter.on(name, receive);
  for (const event of options.close ?? []) emitter.once(event, close);

  return {
    next() {
      if (taken < values.length) return Promise.resolve({ done: false, value: values[taken++] });
      return closed ? Promise.resolve(end) : new Promise((resolve) => waiting.push(resolve));
    },
    return() {
      close();
      return Promise.resolve(end);
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
