import { signal } from "@preact/signals";
import type { Reference, Source } from "../messages/playground";
import { messageOf } from "../shell/notices";
import { type Spawned, spawn } from "../wasm/spawn";
import { askInPage, prepareInPage } from "./in-page";
import type { Engine } from "./types";
import type { EngineWorker } from "./worker";

/** The engine's commands, settings and lessons, once it has started. */
export const reference = signal<Reference | undefined>(undefined);
/** Why the engine is not answering. The next question starts it again. */
export const failure = signal("");

interface Running {
  worker: Spawned<EngineWorker>;
  loaded?: Source;
}

let running: Running | undefined;

function start(): Running {
  const worker = spawn<EngineWorker>(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
  worker
    .call((api) => api.call(undefined, "reference", undefined))
    .then((answer) => (reference.value ??= answer as Reference))
    .catch(() => {}); // The question that started the worker fails too, and reports it.
  return { worker };
}

/** Starts the engine for its `reference`, in a view that runs no script. */
export function loadReference(): void {
  if (!reference.peek()) ask({ script: "" }, "reference").catch(() => {}); // `failure` reports it.
}

/** Ends a run that is taking too long. Questions in flight reject with an `AbortError`. */
export function interrupt(): void {
  running?.worker.stop();
  running = undefined;
}

/** Asks the engine about a source. It runs the script only if that is not the object it was asked about last. */
export async function ask<Method extends keyof Engine>(
  source: Source,
  method: Method,
  argument?: Parameters<Engine[Method]>[0],
): Promise<ReturnType<Engine[Method]>> {
  const quickAnswer = askInPage(source, method, argument);
  if (quickAnswer !== undefined) {
    failure.value = "";
    return quickAnswer as ReturnType<Engine[Method]>;
  }
  running ??= start();
  const asked = running;
  const changed = source === asked.loaded ? undefined : source;
  asked.loaded = source;
  try {
    const answer = await asked.worker.call((api) => api.call(changed, method, argument));
    failure.value = "";
    prepareInPage(source, () => asked.worker.call((api) => api.module()));
    return answer as ReturnType<Engine[Method]>;
  } catch (error) {
    if (asked === running) {
      interrupt();
      failure.value = `The engine ${reference.peek() ? "stopped" : "did not load"}: ${messageOf(error)}.`;
    }
    throw error;
  }
}
