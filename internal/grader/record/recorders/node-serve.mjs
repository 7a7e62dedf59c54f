// Records a server, and saves whenever Mayfly asks. server.go describes how.
import fs from "node:fs";
import Module from "node:module";
import { instrumentRequired } from "./node-loader.mjs";
import { Recorder } from "./recorder.mjs";

const [program = "", log = "", wanted] = process.argv.slice(2);
const entry = fs.realpathSync(program);
const variables = wanted === "true";
const recorder = new Recorder((line) => fs.appendFileSync(log, line));

Reflect.set(globalThis, "__trace", recorder);
process.on("exit", () => recorder.save(variables));
process.stdin.on("data", (requests) => {
  recorder.save(variables);
  fs.appendFileSync(process.env.MAYFLY_SAVED ?? "", requests);
});

Module.register("./node-loader.mjs", import.meta.url, { data: { entry, variables, runNumber: new Int32Array(1) } });
instrumentRequired(variables, () => {});
process.argv = [process.execPath, entry];
Module.runMain();
