import { fetchAll } from "../download";
import type { LoadRuntime } from "../runtime";
import { compile } from "./compile";
import scriptUrl from "./node.worker?worker&url";

export const loadNode: LoadRuntime = async (signal) => {
  const { script } = await fetchAll({ script: { url: scriptUrl, type: "text/javascript" } }, signal);
  return { script, resets: false, setup: compile };
};
