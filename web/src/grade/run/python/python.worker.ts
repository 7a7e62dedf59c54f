import { Reporter, serve } from "../reporter";
import type { Recording } from "../runtime";
import { Python, recorderFolder } from "./interpreter";
import prepareScript from "./prepare.py?raw";

export interface Setup {
  source: string;
  recording: Recording;
}

const recorded = [`${recorderFolder}/mayfly_recorder.py`, "main.py", "/dev/log"];
const commands: Record<Recording, string[]> = {
  nothing: ["main.py"],
  lines: recorded,
  variables: [...recorded, "--variables"],
};
// This leaves the bytecode of the recorder's imports cached, so compiling them is not charged to the program.
const warmRecorder = `import sys; sys.path[0] = "${recorderFolder}"; import mayfly_recorder`;

let python: Python | undefined;
let program = "";
let command = commands.nothing;

serve<Setup>({
  async prepare({ source, recording }, files) {
    if (files) python = await Python.load(files);
    if (!python) throw new Error("Python was not loaded");
    program = source;
    command = commands[recording];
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
    const script = recording === "nothing" ? prepareScript : warmRecorder;
    const ending = python.run(["-c", script], program, new Uint8Array(), reporter);
    if (ending.type === "exited" && ending.status === 0) return "";
    if (ending.type === "exited" && ending.status === 2) return message;
    throw new Error(`Python could not read the program: ${message || JSON.stringify(ending)}`);
  },
  run({ input, unbuffered }, reporter) {
    if (python) reporter.end(python.run(unbuffered ? ["-u", ...command] : command, program, input, reporter));
  },
});
