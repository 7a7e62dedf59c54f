import "@wasm/wasm_exec.js";

export async function compileGo(wasmUrl: string): Promise<WebAssembly.Module> {
  const response = await fetch(wasmUrl);
  if (!response.ok) throw new Error(`${response.url} answered with status ${response.status}`);
  // Not compileStreaming: it refuses a static host that does not know the wasm media type.
  return WebAssembly.compile(await response.arrayBuffer());
}

/** Starts a Go program and returns the object that its `main` stored in the global `mayfly` before it blocked. */
export async function runGo<Exports>(module: WebAssembly.Module): Promise<Exports> {
  const go = new Go();
  void go.run(await WebAssembly.instantiate(module, go.importObject));
  return Reflect.get(globalThis, "mayfly");
}

export async function startGo<Exports>(wasmUrl: string): Promise<Exports> {
  return runGo(await compileGo(wasmUrl));
}
