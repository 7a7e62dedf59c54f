// Runs the terminal's driver of caches, whose files require one another and then the learner's.
import clock from "@drivers/mayfly_clock.cjs?raw";
import driver from "@drivers/mayfly_driver.cjs?raw";
import survey from "@drivers/mayfly_survey.cjs?raw";
import { runtimeFirstLine } from "../protocol";
import { folder } from "./process";

type Require = (name: string) => unknown;
type Module = (require: Require, module: { exports: unknown }, folder: string) => void;

const texts: Record<string, string> = { clock, driver, survey };
const modules: Record<string, Module> = {};

export function drive(builtIn: Require, loadCache: () => unknown): void {
  const require: Require = (name) => {
    if (name.endsWith("/cache.cjs")) return loadCache();
    const own = /^\.\/mayfly_(\w+)\.cjs$/.exec(name)?.[1];
    if (!own) return builtIn(name);
    // biome-ignore lint/security/noGlobalEval: these are CommonJS files, and each run needs a new copy of their state.
    modules[own] ??= globalThis.eval(
      `${"\n".repeat(runtimeFirstLine)}(require, module, __dirname) => {${texts[own]}}\n//# sourceURL=mayfly_${own}.cjs`,
    );
    const module = { exports: {} };
    modules[own]?.(require, module, folder);
    return module.exports;
  };
  require("./mayfly_driver.cjs");
}
