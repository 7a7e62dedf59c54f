// Pyodide's build of CPython, started as the `python` command is, once for each run.
//
// loadPyodide gives one long-lived interpreter, where a run could leave state behind in any module. Here the
// memory is put back before each run, so start-up, sys.exit, atexit and the last flush are all CPython's own.
// A cold run goes back to before Python first started. Any other goes back to just before the program starts,
// which is what a fork does in the terminal, and so shares its hash seed with the others.
import clock from "@drivers/mayfly_clock.py?raw";
import driver from "@drivers/mayfly_driver.py?raw";
import survey from "@drivers/mayfly_survey.py?raw";
import recorder from "@recorders/mayfly_recorder.py?raw";
import values from "@recorders/mayfly_values.py?raw";
import fork from "@toolchain/mayfly_fork.py?raw";
import { unzipSync } from "fflate";
import { preciseNow } from "../clock";
import type { Ending, Files, Stream } from "../protocol";
import { type Reporter, RunOver } from "../reporter";
import { unknownName } from "../spelling";
import asyncioPatch from "./asyncio_patch.py?raw";
import drive from "./drive.py?raw";
import edit from "./edit.py?raw";
import type { CreateModule, Device, Module } from "./emscripten";
import sitecustomize from "./sitecustomize.py?raw";

// It changes with Pyodide's version, which package.json pins.
const libraryFolder = "/lib/python3.14";
const packagesFolder = `${libraryFolder}/site-packages`;
const home = "/home/learner";
const scratchFolders = [home, "/tmp"];
export const mainFile = `${home}/main.py`;
export const driveFile = `${packagesFolder}/mayfly_drive.py`;

const ownModules = { recorder, values, fork, clock, driver, survey, drive, edit };
// This is several times the size of a PyConfig or a PyStatus.
const structBytes = 4096;

/** One way to run Python, in a folder that holds only main.py. */
export interface Command {
  args: string[];
  source: string;
  /** The code that readies a copy of Python for many runs. Without it, the run is cold. */
  warmUp?: string;
}

export class Python {
  readonly #module: Module;
  readonly #pristine: Uint8Array;
  readonly #stack: number;
  #warm: { args: string; memory: Uint8Array } | undefined;
  #input: Uint8Array = new Uint8Array();
  #reporter: Reporter | undefined;

  static async load(files: Files): Promise<Python> {
    let checkTime = (): void => undefined;
    const module = await instantiate(files, () => checkTime());
    module.HEAPU8[module._Py_EMSCRIPTEN_SIGNAL_HANDLING] = 1;
    // Unpacked, so that Python can cache the bytecode of what it imports.
    for (const [name, content] of Object.entries(unzipSync(new Uint8Array(files.library)))) {
      module.FS.mkdirTree(`${libraryFolder}/${name.slice(0, name.lastIndexOf("/") + 1)}`);
      if (!name.endsWith("/")) module.FS.writeFile(`${libraryFolder}/${name}`, content);
    }
    module.FS.mkdirTree(`${libraryFolder}/lib-dynload`);
    module.FS.writeFile(`${libraryFolder}/sitecustomize.py`, sitecustomize);
    module.FS.writeFile(`${libraryFolder}/asyncio/__init__.py`, asyncioPatch, { flags: "a" });
    module.FS.mkdirTree(packagesFolder);
    for (const [name, text] of Object.entries(ownModules)) {
      module.FS.writeFile(`${packagesFolder}/mayfly_${name}.py`, text);
    }
    const python = new Python(module);
    checkTime = () => python.#reporter?.checkTime();
    return python;
  }

  private constructor(module: Module) {
    this.#module = module;
    this.#pristine = module.HEAPU8.slice(0, module._sbrk(0));
    this.#stack = module.stackSave();
    const { FS } = module;
    for (const folder of scratchFolders) {
      FS.mkdirTree(folder);
      FS.mount(FS.filesystems.MEMFS, {}, folder);
    }
    for (const name of ["stdin", "stdout", "stderr"]) FS.unlink(`/dev/${name}`);
    for (const [minor, [name, device]] of Object.entries(this.#devices()).entries()) {
      const id = FS.makedev(200, minor);
      FS.registerDevice(id, device);
      FS.mkdev(`/dev/${name}`, id);
    }
  }

  /** Drops the copy for warm runs, which holds one program's imports and one hash seed. */
  coolDown(): void {
    this.#warm = undefined;
  }

  /** Starting Python is not charged to the program. */
  run(command: Command, input: Uint8Array, reporter: Reporter): Ending {
    this.#input = input;
    this.#reporter = reporter;
    try {
      const warm = command.warmUp && this.#warm?.args === command.args.join() ? this.#warm : undefined;
      this.#reset(warm?.memory ?? this.#pristine, command.source);
      if (!warm) this.#start(command);
      reporter.start();
      return { type: "exited", status: this.#module._Py_RunMain() & 0xff };
    } catch (error) {
      if (error instanceof RunOver) return { type: "exited", status: 1 };
      if (isExit(error)) return { type: "exited", status: error.status & 0xff };
      if (isStackOverflow(error)) return { type: "lacks", lack: { what: "a call stack this deep" } };
      return { type: "broken", message: `Python stopped: ${error}` };
    }
  }

  /** Does all that the `python` command does before it runs its program. */
  #start(command: Command): void {
    const module = this.#module;
    const pointers = ["python3", ...command.args].map((arg) => module.stringToNewUTF8(arg));
    const argv = module._malloc(4 * (pointers.length + 1));
    module.HEAPU32.set([...pointers, 0], argv / 4);
    const [config, status] = [module._malloc(structBytes), module._malloc(structBytes)];
    module._PyConfig_InitPythonConfig(config);
    module._PyConfig_SetBytesArgv(status, config, pointers.length, argv);
    module._Py_InitializeFromConfig(status, config);
    if (module._PyStatus_Exception(status)) throw new Error("it did not start");
    if (!command.warmUp) return;
    if (module._PyRun_SimpleString(module.stringToNewUTF8(command.warmUp)) !== 0) throw new Error("an import failed");
    this.#warm = { args: command.args.join(), memory: module.HEAPU8.slice(0, module._sbrk(0)) };
  }

  #reset(memory: Uint8Array, source: string): void {
    const { FS } = this.#module;
    this.#module.HEAPU8.set(memory);
    this.#module.stackRestore(this.#stack);
    for (const stream of FS.streams) if (stream) FS.closeStream(stream.fd);
    FS.open("/dev/stdin", "r");
    FS.open("/dev/stdout", "w");
    FS.open("/dev/stderr", "w");
    FS.chdir("/");
    for (const folder of scratchFolders) {
      FS.unmount(folder);
      FS.mount(FS.filesystems.MEMFS, {}, folder);
    }
    FS.chdir(home);
    FS.writeFile("main.py", source);
  }

  /** Like pipes, these are not terminals and cannot seek. */
  #devices(): Record<string, Device> {
    const bytesAt = (memory: Int8Array, offset: number, length: number): Uint8Array =>
      new Uint8Array(memory.buffer, offset, length);
    const output = (stream: Stream): Device => ({
      write: (_, memory, offset, length) => {
        this.#reporter?.write(stream, bytesAt(memory, offset, length));
        return length;
      },
    });
    const onText = (use: (text: string) => void): Device => ({
      write: (_, memory, offset, length) => {
        use(new TextDecoder().decode(bytesAt(memory, offset, length)));
        return length;
      },
    });
    return {
      stdin: {
        read: (_, memory, offset, length) => {
          const chunk = this.#input.subarray(0, length);
          this.#input = this.#input.subarray(chunk.length);
          memory.set(chunk, offset);
          return chunk.length;
        },
      },
      stdout: output("stdout"),
      stderr: output("stderr"),
      // The recorder appends to this, a whole record at a time.
      log: {
        open: (stream) => {
          stream.seekable = false;
        },
        ...onText((text) => this.#reporter?.log(text)),
      },
      // sitecustomize.py writes to these two.
      lacks: onText((what) => this.#reporter?.stop({ type: "lacks", lack: { what } })),
      unknown: onText((names) => {
        const [name = "", ...known] = names.split("\n");
        this.#reporter?.stop({ type: "lacks", lack: unknownName(`the Python module ${name}`, name, known) });
      }),
    };
  }
}

function isExit(error: unknown): error is { status: number } {
  return Object(error).name === "ExitStatus";
}

/** Firefox has a type of its own for it. */
function isStackOverflow(error: unknown): boolean {
  return ["RangeError", "InternalError"].includes(Object(error).name);
}

/** Python calls `checkTime` all the while that it runs bytecode or sleeps. */
async function instantiate(files: Files, checkTime: () => void): Promise<Module> {
  // WebKit lets an opaque origin import no Blob.
  const glueUrl = `data:text/javascript,${encodeURIComponent(new TextDecoder().decode(files.glue))}`;
  const [glue, wasm] = await Promise.all([
    import(/* @vite-ignore */ glueUrl) as Promise<{ default: CreateModule }>,
    WebAssembly.compile(files.wasm),
  ]);
  let module: Module;
  return new Promise((resolve, reject) => {
    const creating = glue.default({
      noInitialRun: true,
      noExitRuntime: true,
      thisProgram: "/bin/python3",
      API: { config: {}, runtimeEnv: {} },
      preRun: [
        (starting) => {
          module = starting;
          Object.assign(module.ENV, { HOME: home, PYTHONHOME: "/", LANG: "C.UTF-8" });
          Object.assign(module.ENV, { MAYFLY_CACHE: mainFile, MAYFLY_SOURCES: home });
        },
      ],
      instantiateWasm(imports, done) {
        // These two belong to Pyodide's bridge to JavaScript, which is never started.
        Object.assign(imports.env, { Jsv_GetError_import: () => null, JsvError_Check: () => 0 });
        imports.env._Py_CheckEmscriptenSignals_Helper = () => {
          checkTime();
          return 0;
        };
        imports.env.emscripten_get_now = () => {
          checkTime();
          return performance.now();
        };
        imports.wasi_snapshot_preview1.clock_time_get = (clock: number, _precision: bigint, result: number) => {
          const microseconds = Math.round((preciseNow() + (clock === 0 ? performance.timeOrigin : 0)) * 1000);
          new DataView(module.HEAPU8.buffer).setBigInt64(result >>> 0, BigInt(microseconds) * 1000n, true);
          return 0;
        };
        WebAssembly.instantiate(wasm, imports)
          .then((instance) => done(instance, wasm))
          .catch(reject);
      },
    });
    creating.then(resolve, reject);
  });
}
