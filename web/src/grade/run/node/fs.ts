// Node's fs, for the three standard streams. A program that wants a real file gets no verdict.
import { Buffer } from "buffer";
import type { Stream } from "../protocol";
import { inputStream, outputStream, type System } from "./process";

type Encoding = BufferEncoding | { encoding?: BufferEncoding | null; fd?: number } | null | undefined;
type Data = string | ArrayBufferView;

const descriptors = new Map<unknown, number>(
  ["stdin", "stdout", "stderr"].flatMap((name, fd) =>
    [fd, `/dev/${name}`, `/dev/fd/${fd}`, `/proc/self/fd/${fd}`].map((file) => [file, fd] as const),
  ),
);

const encodingOf = (options: Encoding): BufferEncoding | undefined =>
  typeof options === "string" ? options : (options?.encoding ?? undefined);

const bytesOf = (data: Data, options?: Encoding): Uint8Array =>
  typeof data === "string"
    ? Buffer.from(data, encodingOf(options))
    : new Uint8Array(data.buffer, data.byteOffset, data.byteLength);

export function createFs(system: System) {
  function descriptor(file: unknown): number {
    return descriptors.get(file) ?? system.lack({ what: `files, such as ${file}` });
  }

  function checkInput(file: unknown): void {
    // The folder is empty, and a program may try a file of sample input before it turns to standard input.
    if (!descriptors.has(file) && typeof file === "string" && !/^\/(dev|proc|etc)\/|\.[cm]?js(on)?$/.test(file)) {
      throw Object.assign(new Error(`ENOENT: no such file or directory, open '${file}'`), { code: "ENOENT" });
    }
    if (descriptor(file) !== 0) throw Object.assign(new Error("EBADF: bad file descriptor, read"), { code: "EBADF" });
  }

  function outputOf(file: unknown): Stream {
    const fd = descriptor(file);
    if (fd === 0) throw Object.assign(new Error("EBADF: bad file descriptor, write"), { code: "EBADF" });
    return fd === 1 ? "stdout" : "stderr";
  }

  function readFileSync(file: unknown, options?: Encoding): string | Buffer {
    checkInput(file);
    const encoding = encodingOf(options);
    return encoding ? system.read().toString(encoding) : system.read();
  }

  function readSync(fd: number, into: ArrayBufferView, ...rest: unknown[]): number {
    checkInput(fd);
    const { offset, length } = rangeOf(into, rest);
    const chunk = system.read(length);
    bytesOf(into).set(chunk, offset);
    return chunk.length;
  }

  function writeSync(fd: number, data: Data, ...rest: unknown[]): number {
    const { offset, length } = typeof data === "string" ? { offset: 0, length: Infinity } : rangeOf(data, rest);
    const bytes = bytesOf(data, typeof rest[1] === "string" ? (rest[1] as BufferEncoding) : undefined);
    const written = bytes.subarray(offset, offset + length);
    system.write(outputOf(fd), written);
    return written.length;
  }

  function writeFileSync(file: unknown, data: Data, options?: Encoding): void {
    system.write(outputOf(file), bytesOf(data, options));
  }

  /** The form of `call` that takes a callback as its last argument. */
  function withCallback<Args extends unknown[]>(call: (...args: Args) => unknown) {
    return (...args: unknown[]): void => {
      const callback = args.pop() as (error: unknown, result?: unknown, data?: unknown) => void;
      try {
        const result = call(...(args as Args));
        system.loop.later(() => callback(null, result, args[1]));
      } catch (error) {
        system.loop.later(() => callback(error));
      }
    };
  }

  function withPromise<Args extends unknown[]>(call: (...args: Args) => unknown) {
    return (...args: Args): Promise<unknown> =>
      new Promise((resolve, reject) => {
        withCallback(call)(...args, (error: unknown, result: unknown) => (error ? reject(error) : resolve(result)));
      });
  }

  return {
    readFileSync,
    readSync,
    writeSync,
    writeFileSync,
    appendFileSync: writeFileSync,
    readFile: withCallback(readFileSync),
    read: withCallback(readSync),
    write: withCallback(writeSync),
    writeFile: withCallback(writeFileSync),
    openSync: descriptor,
    closeSync: (): void => undefined,
    existsSync: (file: unknown) => descriptors.has(file),
    createReadStream(file: unknown, options?: Encoding) {
      checkInput(Object(options).fd ?? file);
      return inputStream(system, { encoding: encodingOf(options) });
    },
    createWriteStream: (file: unknown, options?: Encoding) =>
      outputStream(system, outputOf(Object(options).fd ?? file)),
    promises: { readFile: withPromise(readFileSync), writeFile: withPromise(writeFileSync) },
  };
}

/** Reads the `offset, length` or `{ offset, length }` that may follow a buffer. */
function rangeOf(view: ArrayBufferView, [first, second]: unknown[]): { offset: number; length: number } {
  const given = first !== null && typeof first === "object" ? first : { offset: first, length: second };
  const offset = Number(Reflect.get(given, "offset") ?? 0);
  return { offset, length: Number(Reflect.get(given, "length") ?? view.byteLength - offset) };
}
