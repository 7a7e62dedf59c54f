import url from "@wasm/lab.wasm?url";
import { expose } from "comlink";
import { startGo } from "../wasm/go";
import type { LabApi } from "./model";

const go = startGo<{
  describe(): string;
  run(spec: string, onProgress: (fraction: number) => void): string;
}>(url);
// Each call reports a failure to load.
go.catch(() => {});

expose({
  describe: async () => JSON.parse((await go).describe()),
  run: async (spec, onProgress) =>
    JSON.parse((await go).run(JSON.stringify(spec), (fraction) => void onProgress(fraction))),
} satisfies LabApi);
