import { Reporter, serve } from "../reporter";
import type { Mode } from "../runtime";
import { type Command, driveFile, mainFile, Python } from "./interpreter";
import prepareScript from "./prepare.py?raw";

export interface Setup extends Mode {
  source: string;
}

function commandOf({ source, recording, driven }: Setup): Command {
  const file = driven ? driveFile : mainFile;
  const log = `"/dev/log", ${recording === "variables" ? "True" : "False"}`;
  const recorded = `from mayfly_recorder import run, start; run("${file}", start("${file}", ${log}))`;
  const imports = [driven ? "mayfly_driver" : [], recording === "nothing" ? [] : "mayfly_recorder"].flat();
  const args = recording === "nothing" ? [driven ? driveFile : "main.py"] : ["-c", recorded];
  // Preloading freezes the program's own module, whose objects would then never be finalized.
  return { source, warmUp: `${warmUpWith(imports)}; __import__("gc").unfreeze()`, args };
}

/** Every edit of a program has the same arguments, so one warm copy of Python serves them all. */
function commandOfEdit({ source, driven }: Setup): Command {
  const args = ["-c", `__import__("mayfly_edit").run("${mainFile}", ${driven ? "True" : "False"})`];
  return { source, warmUp: warmUpWith(driven ? ["mayfly_driver", "mayfly_edit"] : ["mayfly_edit"]), args };
}

/** This leaves no name behind in the program's module. */
function warmUpWith(imports: string[]): string {
  return `${imports.map((name) => `__import__("${name}"); `).join("")}__import__("mayfly_fork").preload("${mainFile}")`;
}

function withFuel(fuel: number, input: Uint8Array): Uint8Array {
  const digits = new TextEncoder().encode(String(fuel).padStart(10, "0"));
  const whole = new Uint8Array(digits.length + input.length);
  whole.set(digits);
  whole.set(input, digits.length);
  return whole;
}

let python: Python | undefined;
let command: Command | undefined;
let checkedSource: string | undefined;

serve<Setup>({
  async prepare(setup, files) {
    if (files) python = await Python.load(files);
    if (!python) throw new Error("Python was not loaded");
    const { source } = setup;
    command = commandOf(setup);
    python.coolDown();
    if (source === checkedSource) return "";
    let message = "";
    const decoder = new TextDecoder();
    const reporter = new Reporter(
      (reply) => {
        if (reply.type === "output" && reply.stream === "stderr")
          message += decoder.decode(reply.bytes, { stream: true });
      },
      Infinity,
      Infinity,
    );
    const ending = python.run({ args: ["-c", prepareScript], source }, new Uint8Array(), reporter);
    if (ending.type === "exited" && ending.status === 0) {
      checkedSource = source;
      return "";
    }
    if (ending.type === "exited" && ending.status === 2) return message;
    throw new Error(`Python could not read the program: ${message || JSON.stringify(ending)}`);
  },
  run({ input, unbuffered, cold, edit }, reporter) {
    if (!python || !command) return;
    if (edit) return reporter.end(python.run(commandOfEdit(edit.setup), withFuel(edit.fuel, input), reporter));
    const args = unbuffered ? ["-u", ...command.args] : command.args;
    reporter.end(python.run({ ...command, args, warmUp: cold ? undefined : command.warmUp }, input, reporter));
  },
});
