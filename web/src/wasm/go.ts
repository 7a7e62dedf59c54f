import "@wasm/wasm_exec.js";

/**
 * Starts a Go program in the calling Web Worker and returns the object that its `main`
 * stored in the global `mayfly` before it blocked.
 */
export async function startGo<Exports>(wasmUrl: string): Promise<Exports> {
  const response = await fetch(wasmUrl);
  if (!response.ok) throw new Error(`${response.url} answered with status ${response.status}`);
  const go = new Go();
  // Not instantiateStreaming: it refuses a static host that does not know the wasm media type.
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), go.importObject);
  void go.run(instance);
  return Reflect.get(globalThis, "mayfly");
}
