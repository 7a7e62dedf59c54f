import { fetchAll } from "../download";
import { runtimeFirstLine } from "../protocol";
import type { LoadRuntime } from "../runtime";
import { compile } from "./compile";
import workerUrl from "./node.worker?worker&url";

export const loadNode: LoadRuntime = async (signal) => {
  const { script } = await fetchAll({ script: workerUrl }, signal);
  return {
    script: "\n".repeat(runtimeFirstLine) + new TextDecoder().decode(script),
    resets: false,
    setup: (source, mode) => compile("main.js", source, mode),
  };
};
