import glueUrl from "pyodide/pyodide.asm.mjs?url";
import wasmUrl from "pyodide/pyodide.asm.wasm?url";
import libraryUrl from "pyodide/python_stdlib.zip?url";
import { fetchAll } from "../download";
import type { LoadRuntime } from "../runtime";
import type { Setup } from "./python.worker";
import workerUrl from "./python.worker?worker&url";

export const loadPython: LoadRuntime = async (signal, onBytes) => {
  const wasKept = Boolean(navigator.serviceWorker?.controller);
  const { script, ...files } = await fetchAll(
    { script: workerUrl, glue: glueUrl, wasm: wasmUrl, library: libraryUrl },
    signal,
    onBytes,
  );
  // On a first visit or after a hard reload, the download does not pass through the service worker.
  if (!wasKept) void keepForOffline();
  return {
    script: new TextDecoder().decode(script),
    files,
    resets: true,
    setup: (source, mode): Setup => ({ source, ...mode }),
  };
};

async function keepForOffline(): Promise<void> {
  const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;
  const registration = await workers?.ready;
  // Workbox's router answers this message by fetching the files through its routes.
  registration?.active?.postMessage({ type: "CACHE_URLS", payload: { urlsToCache: [glueUrl, wasmUrl, libraryUrl] } });
}
