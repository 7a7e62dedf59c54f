// Errors, printed as Node prints them. Only Chromium's engine is Node's: the stack of any other holds no message.
import { inspect } from "node-inspect-extracted";
import { runtimeFirstLine } from "../protocol";

// Node's Error.stackTraceLimit.
const mostFrames = 10;

/** Makes `inspect`, and so `console`, show an error's message and the program's own frames. */
export function showErrorsAsNodeDoes(file: string): void {
  Object.defineProperty(Error.prototype, inspect.custom, {
    configurable: true,
    writable: true,
    value(this: Error): Error {
      const stack = [Error.prototype.toString.call(this), ...framesOf(this, file).slice(0, mostFrames)].join("\n");
      Reflect.defineProperty(this, "stack", { value: stack, configurable: true, writable: true });
      return this;
    },
  });
}

/** Leaves out the frames of this runtime, which would mean nothing to the learner. */
function framesOf(error: Error & { line?: number }, file: string): string[] {
  const lines = String(error.stack).split("\n");
  const frames = lines.flatMap((line) => {
    if (/^ +at .*main\.[jt]s/.test(line)) return line;
    const [, name, place] = /^(.*)@(main\.[jt]s:\d+:\d+)$/.exec(line) ?? [];
    return place ? frame(name, place) : [];
  });
  if (frames.length > 0 || error.line === undefined || error.line >= runtimeFirstLine) return frames;
  // WebKit's stack gives no place in evaluated code, but the error has the line of its innermost frame.
  const innermost = lines.find((line) => !line.endsWith("[native code]"));
  return [frame(innermost?.split("@")[0], `${file}:${error.line}`)];
}

/** Firefox adorns names, as in "async*main", or "main/<" for a function without one. */
function frame(adornedName: string | undefined, place: string): string {
  const name = adornedName?.match(/[\w$#.]+$/)?.[0];
  return name ? `    at ${name} (${place})` : `    at ${place}`;
}
