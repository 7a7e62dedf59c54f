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
  // This leaves no name behind in the program's module.
  const warmUp = `${imports.map((name) => `__import__("${name}"); `).join("")}__import__("mayfly_fork").preload("${mainFile}")`;
  return { source, warmUp, args: recording === "nothing" ? [driven ? driveFile : "main.py"] : ["-c", recorded] };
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
      0,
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
  run({ input, unbuffered, cold }, reporter) {
    if (!python || !command) return;
    const args = unbuffered ? ["-u", ...command.args] : command.args;
    reporter.end(python.run({ ...command, args, warmUp: cold ? undefined : command.warmUp }, input, reporter));
  },
});
