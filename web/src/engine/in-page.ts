// A second engine, on the page's own thread, for short scripts. The browser draws a keystroke before it delivers
// a worker's answer, which then waits for the next frame. This one's answer is drawn together with the letter.
import type { Source } from "../messages/playground";
import type { Call } from "./instance";

// Nothing can interrupt this engine, so it gets only what it can soon finish.
const mostLetters = 8000;
const mostLines = 200;
// A short script can still be slow, as when it lists a thousand keys in each line. After one, the worker takes over.
const longestMs = 300;

function isQuick({ script, mistake, output, readings }: Source): boolean {
  const isPlainRun = !mistake && output === undefined && !readings;
  return isPlainRun && script.length <= mostLetters && script.split("\n").length <= mostLines;
}

let call: Call | undefined;
let loaded: Source | undefined;
let firstScript: string | undefined;
let hasStarted = false;

/** Starts the engine once a second script is asked about, so that it costs the first answer nothing. */
export function prepareInPage(source: Source, module: () => Promise<WebAssembly.Module>): void {
  firstScript ??= source.script;
  if (hasStarted || source.script === firstScript || !isQuick(source)) return;
  hasStarted = true;
  import("./instance").then(async ({ startEngine }) => (call = await startEngine(await module()))).catch(() => {}); // The worker goes on answering.
}

/** Returns undefined if the question is one for the worker. */
export function askInPage(source: Source, method: Parameters<Call>[1], argument: unknown): unknown {
  if (!call || !isQuick(source)) return undefined;
  const changed = source === loaded ? undefined : source;
  loaded = source;
  try {
    const start = performance.now();
    const answer = call(changed, method, argument);
    if (performance.now() - start > longestMs) call = undefined;
    return answer;
  } catch {
    // The worker meets the same fault, and can report it and be started again.
    call = undefined;
    return undefined;
  }
}
