import wasmUrl from "@wasm/browser.wasm?url";
import { expose } from "comlink";
import { compileGo } from "../wasm/go";
import { type Call, startEngine } from "./instance";

const compiled = compileGo(wasmUrl);
const started = compiled.then(startEngine);
started.catch(() => {}); // Each call reports the failure to the page.

const api = {
  call: async (...question: Parameters<Call>) => (await started)(...question),
  module: () => compiled,
};

export type EngineWorker = typeof api;

expose(api);
