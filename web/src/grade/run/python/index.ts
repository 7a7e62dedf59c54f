import glueUrl from "pyodide/pyodide.asm.mjs?url";
import wasmUrl from "pyodide/pyodide.asm.wasm?url";
import libraryUrl from "pyodide/python_stdlib.zip?url";
import { fetchAll } from "../download";
import type { LoadRuntime } from "../runtime";
import type { Setup } from "./python.worker";
import scriptUrl from "./python.worker?worker&url";

export const loadPython: LoadRuntime = async (signal, onBytes) => {
  const { script, ...files } = await fetchAll(
    {
      script: { url: scriptUrl, type: "text/javascript" },
      glue: { url: glueUrl, type: "text/javascript" },
      wasm: { url: wasmUrl, type: "application/wasm" },
      library: { url: libraryUrl, type: "application/zip" },
    },
    signal,
    onBytes,
  );
  return { script, resets: true, setup: (source): Setup => ({ source, files }) };
};
