declare module "@wasm/wasm_exec.js";

/** The runtime that Go's wasm_exec.js defines. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
