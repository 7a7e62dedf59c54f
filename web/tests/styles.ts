// Programs in every style that a learner might use, and what the real Python and Node make of them.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import which from "which";
import { fromRoot } from "./repository";

export const input = "SET a 1\n\nGET  é\nDBSIZE\n";
export const ranToTheEnd = "It ran to the end";

export const runtimes = [
  { language: "python", file: "main.py", interpreter: which.sync("python3", { nothrow: true }) },
  { language: "javascript", file: "main.js", interpreter: process.execPath },
] as const;

interface Sample {
  name: string;
  source: string;
  /** What "Run once" should show for `input`. */
  real: { title: string; stdout: string };
}

/** Runs each sample in `folder`. It skips the calling test if the interpreter is missing. */
export function samplesOf({ language, file, interpreter }: (typeof runtimes)[number], folder: string): Sample[] {
  test.skip(!interpreter && process.env.MAYFLY_NO_SKIP !== "1", "needs Python: apt-get install python3");
  mkdirSync(folder, { recursive: true });
  // Or the repository's package.json would make every file a module.
  writeFileSync(join(folder, "package.json"), "{}");
  const archive = readFileSync(fromRoot(`web/tests/samples/grade/${language}.txtar`), "utf8");
  const [, ...parts] = archive.split(/^-- (.+) --\n/m);
  const samples = parts.flatMap((name, index) => (index % 2 === 0 ? [{ name, source: parts[index + 1] ?? "" }] : []));
  expect(samples.length).toBeGreaterThan(20);
  return samples.map(({ name, source }) => {
    writeFileSync(join(folder, file), source);
    // Through cat, since spawnSync's own input is a socket, which /dev/stdin cannot open.
    const { status, stdout } = spawnSync("sh", ["-c", 'cat | "$0" "$1"', String(interpreter), file], {
      cwd: folder,
      env: { PATH: process.env.PATH, LANG: "C.UTF-8" },
      input,
      encoding: "utf8",
    });
    return {
      name,
      source,
      real: { title: status === 0 ? ranToTheEnd : `It ended with exit status ${status}`, stdout },
    };
  });
}
