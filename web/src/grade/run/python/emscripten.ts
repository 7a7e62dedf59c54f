// The parts of Pyodide's Emscripten module that the interpreter uses. Its package declares no types for them.

export interface Device {
  open?(stream: { seekable: boolean }): void;
  read?(stream: unknown, memory: Int8Array, offset: number, length: number): number;
  write?(stream: unknown, memory: Int8Array, offset: number, length: number): number;
}

export interface FileSystem {
  streams: ({ fd: number } | null)[];
  filesystems: { MEMFS: unknown };
  makedev(major: number, minor: number): number;
  registerDevice(id: number, device: Device): void;
  mkdev(path: string, id: number): void;
  mkdirTree(path: string): void;
  mount(type: unknown, options: object, path: string): void;
  unmount(path: string): void;
  unlink(path: string): void;
  chdir(path: string): void;
  writeFile(path: string, content: string | Uint8Array, options?: { flags: "a" }): void;
  open(path: string, flags: "r" | "w"): unknown;
  closeStream(fd: number): void;
}

export interface Module {
  FS: FileSystem;
  ENV: Record<string, string>;
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  /** The address of a flag. While it is set, the interpreter asks the host for signals every so often. */
  _Py_EMSCRIPTEN_SIGNAL_HANDLING: number;
  stackSave(): number;
  stackRestore(pointer: number): void;
  stringToNewUTF8(text: string): number;
  _malloc(size: number): number;
  _sbrk(increment: number): number;
  _PyConfig_InitPythonConfig(config: number): void;
  /** C returns a status by writing it to the first argument. */
  _PyConfig_SetBytesArgv(status: number, config: number, argc: number, argv: number): void;
  _Py_InitializeFromConfig(status: number, config: number): void;
  _PyStatus_Exception(status: number): number;
  _PyRun_SimpleString(code: number): number;
  _Py_RunMain(): number;
}

export interface Settings {
  noInitialRun: boolean;
  noExitRuntime: boolean;
  thisProgram: string;
  /** Where Pyodide's own JavaScript keeps its state. None of it is called. */
  API: { config: object; runtimeEnv: object };
  preRun: ((module: Module) => void)[];
  instantiateWasm(
    imports: Record<"env" | "wasi_snapshot_preview1", WebAssembly.ModuleImports>,
    done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ): void;
}

export type CreateModule = (settings: Settings) => Promise<Module>;
