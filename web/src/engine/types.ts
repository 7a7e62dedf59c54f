import type { Outcome, Reference, Request, Source, View } from "../messages/playground";

/** The content of a file, or a sentence on why there is none. */
export type Export = Uint8Array<ArrayBuffer> | string;

/** What wasm/browser offers. All but `reference` are about the source loaded last. */
export interface Engine {
  reference(): Reference;
  load(source: Source): null;
  view(request: Request): View;
  outcome(guess: string): Outcome;
  output(): Export;
  testCase(): Export;
}
