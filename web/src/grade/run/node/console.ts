import { format, inspect } from "node-inspect-extracted";
import type { Writable } from "readable-stream";

/** Node's Console. Its methods are bound, since programs pass `console.log` around. */
export class Console {
  constructor(first: Writable | { stdout: Writable; stderr?: Writable }, second?: Writable) {
    const { stdout, stderr = stdout } = "stdout" in first ? first : { stdout: first, stderr: second };
    let indent = "";
    const printer =
      (stream: Writable) =>
      (...args: unknown[]): void => {
        const text = format(...args);
        stream.write(`${indent ? text.replace(/^/gm, indent) : text}\n`);
      };
    const log = printer(stdout);
    const error = printer(stderr);
    const started = new Map<string, number>();
    const counts = new Map<string, number>();
    const timeLog = (label = "default"): void =>
      log(`${label}: ${(performance.now() - (started.get(label) ?? 0)).toFixed(3)}ms`);

    Object.assign(this, {
      Console,
      log,
      info: log,
      debug: log,
      error,
      warn: error,
      dir: (value: unknown, options?: object) => log(inspect(value, options)),
      trace: (...args: unknown[]) => error(`Trace: ${format(...args)}`),
      assert: (holds: unknown, ...args: unknown[]) => void (holds || error("Assertion failed:", ...args)),
      count(label = "default") {
        counts.set(label, (counts.get(label) ?? 0) + 1);
        log(`${label}: ${counts.get(label)}`);
      },
      group(...args: unknown[]) {
        if (args.length > 0) log(...args);
        indent += "  ";
      },
      groupEnd() {
        indent = indent.slice(2);
      },
      time: (label = "default") => void started.set(label, performance.now()),
      timeLog,
      timeEnd: timeLog,
      clear: () => undefined,
    });
  }
}
