import { type Remote, wrap } from "comlink";

/** A Web Worker that called Comlink's `expose`. */
export interface Spawned<Api> {
  /** Runs `use` on the worker's API. It rejects, where Comlink alone would hang, if the worker fails or is stopped. */
  call<T>(use: (api: Remote<Api>) => Promise<T>): Promise<T>;
  /** Ends the worker at once. Calls in flight reject with an `AbortError`. */
  stop(): void;
}

export function spawn<Api>(worker: Worker): Spawned<Api> {
  const api = wrap<Api>(worker);
  const ended = new AbortController();
  worker.addEventListener("error", (event) => ended.abort(new Error(event.message || "its script did not load")));
  return {
    call: (use) =>
      new Promise((resolve, reject) => {
        ended.signal.throwIfAborted();
        const fail = (): void => reject(ended.signal.reason);
        ended.signal.addEventListener("abort", fail);
        use(api)
          .then(resolve, reject)
          .finally(() => ended.signal.removeEventListener("abort", fail));
      }),
    stop() {
      worker.terminate();
      ended.abort();
    },
  };
}
