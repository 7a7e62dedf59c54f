import type { Source } from "../messages/playground";
import { runGo } from "../wasm/go";
import type { Engine } from "./types";

/** Calls the engine, after loading `source` if one is given. */
export type Call = (source: Source | undefined, method: keyof Engine, argument: unknown) => unknown;

/** Starts an engine on the calling thread. */
export async function startEngine(module: WebAssembly.Module): Promise<Call> {
  const engine = await runGo<Engine>(module);
  return (source, method, argument) => {
    if (source) engine.load(source);
    const answer: unknown = Reflect.apply(engine[method], engine, [argument]);
    // A Go program that has ended, as it does when memory runs out, returns nothing.
    if (answer === undefined) throw new Error("it ran out of memory");
    return answer;
  };
}
