// Node's event loop on top of the worker's. A worker never ends by itself, so this one
// counts what is still to come and says when nothing is.

type Callback = (...args: unknown[]) => void;

const startTimer = setTimeout.bind(globalThis);
const stopTimer = clearTimeout.bind(globalThis);

export class Loop {
  readonly #ticks: (() => void)[] = [];
  readonly #tasks: (() => void)[] = [];
  readonly #channel = new MessageChannel();
  /** The timers that keep the program alive. */
  readonly #held = new Set<Timer>();
  readonly #timers = new Map<number, Timer>();
  readonly #onError: (error: unknown) => void;
  readonly #onIdle: () => void;
  #lastId = 0;
  #idleCheck: ReturnType<typeof startTimer> | undefined;
  #stopped = false;
  readonly #listening = new AbortController();

  constructor(onError: (error: unknown) => void, onIdle: () => void) {
    this.#onError = onError;
    this.#onIdle = onIdle;
    this.#channel.port1.onmessage = () => this.#turn();
    const uncaught = (event: ErrorEvent | PromiseRejectionEvent): void => {
      event.preventDefault();
      this.run(() => ("error" in event ? onError(event.error) : this.onRejection(event.reason, event.promise)));
    };
    addEventListener("error", uncaught, { signal: this.#listening.signal });
    addEventListener("unhandledrejection", uncaught, { signal: this.#listening.signal });
  }

  onRejection: (reason: unknown, promise: Promise<unknown>) => void = (reason) => this.#onError(reason);

  get idle(): boolean {
    return this.#tasks.length + this.#ticks.length + this.#held.size === 0;
  }

  /** Runs `callback` now, then the ticks that it queued. */
  run(callback: () => void): void {
    if (this.#stopped) return;
    this.#guard(callback);
    this.#runTicks();
    stopTimer(this.#idleCheck);
    this.#idleCheck = undefined;
    this.#channel.port2.postMessage(null);
  }

  /** Makes no more turns. */
  stop(): void {
    this.#channel.port1.close();
    this.#stopped = true;
  }

  /** Stops, and leaves the worker's uncaught errors to the next loop. */
  close(): void {
    this.stop();
    this.#listening.abort();
  }

  /** Runs `callback` in a later turn, as Node does with the result of input or output. */
  later(callback: () => void): void {
    this.#tasks.push(callback);
    this.#channel.port2.postMessage(null);
  }

  nextTick = (callback: Callback, ...args: unknown[]): void => {
    // For a tick queued by a promise, when `run` has already returned.
    if (this.#ticks.length === 0) queueMicrotask(() => this.#runTicks());
    this.#ticks.push(() => callback(...args));
  };

  /** Node's timer functions. */
  readonly timers = {
    setTimeout: (callback: Callback, ms = 1, ...args: unknown[]) => this.#timer(() => callback(...args), ms, false),
    setInterval: (callback: Callback, ms = 1, ...args: unknown[]) => this.#timer(() => callback(...args), ms, true),
    setImmediate: (callback: Callback, ...args: unknown[]) => this.#timer(() => callback(...args), undefined, false),
    clearTimeout: (timer: unknown) => this.#clear(timer),
    clearInterval: (timer: unknown) => this.#clear(timer),
    clearImmediate: (timer: unknown) => this.#clear(timer),
  };

  #clear(timer: unknown): void {
    this.#timers.get(Number(timer))?.close();
  }

  #timer(callback: () => void, ms: number | undefined, repeats: boolean): Timer {
    const id = ++this.#lastId;
    let keepsAlive = true;
    let waiting: ReturnType<typeof startTimer> | undefined;
    let round = 0;
    const hold = (on: boolean): Timer => {
      keepsAlive = on;
      if (on && this.#timers.has(id)) this.#held.add(timer);
      // It may have been the last, and let go of in a callback of the browser's, which no turn follows.
      else if (this.#held.delete(timer)) this.#channel.port2.postMessage(null);
      return timer;
    };
    const timer: Timer = {
      ref: () => hold(true),
      unref: () => hold(false),
      hasRef: () => keepsAlive,
      close: () => {
        round++;
        stopTimer(waiting);
        this.#timers.delete(id);
        return hold(keepsAlive);
      },
      refresh: () => {
        timer.close();
        const thisRound = round;
        const fire = (): void => {
          if (round !== thisRound) return;
          if (repeats) timer.refresh();
          else timer.close();
          callback();
        };
        // By way of `later`, so that the browser does not slow down timers that start one another.
        if (ms === undefined) this.later(fire);
        else waiting = startTimer(() => this.later(fire), Math.max(1, Number(ms) || 1));
        this.#timers.set(id, timer);
        return hold(keepsAlive);
      },
      [Symbol.toPrimitive]: () => id,
    };
    return timer.refresh();
  }

  #turn(): void {
    const task = this.#tasks.shift();
    if (task) {
      this.run(task);
    } else if (this.idle && !this.#idleCheck) {
      // The browser reports a rejection in a task that it queues when the present one ends. The first timer
      // fires after that end, and so the second after that task.
      this.#idleCheck = startTimer(() => {
        this.#idleCheck = startTimer(() => this.#finishIfIdle());
      });
    }
  }

  #finishIfIdle(): void {
    if (this.idle) this.run(this.#onIdle);
  }

  #runTicks(): void {
    for (let next = 0; next < this.#ticks.length; next++) this.#guard(this.#ticks[next]);
    this.#ticks.length = 0;
  }

  #guard(callback: (() => void) | undefined): void {
    try {
      callback?.();
    } catch (error) {
      this.#onError(error);
    }
  }
}

interface Timer {
  ref(): Timer;
  unref(): Timer;
  hasRef(): boolean;
  close(): Timer;
  refresh(): Timer;
  [Symbol.toPrimitive](): number;
}
