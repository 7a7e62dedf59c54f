// Node's readline, as it behaves when its input is not a terminal.
import { EventEmitter } from "events";
import type { Readable, Writable } from "readable-stream";
import { StringDecoder } from "string_decoder";
import { on } from "./events";

interface Options {
  input: Readable;
  output?: Writable;
  prompt?: string;
  terminal?: boolean;
}

class Interface extends EventEmitter {
  readonly input: Readable;
  readonly output: Writable | undefined;
  readonly terminal: boolean;
  closed = false;
  paused = false;
  line = "";
  #prompt: string;
  #afterReturn = false;
  #answer: ((line: string) => void) | undefined;
  #lines: AsyncIterableIterator<unknown> | undefined;

  constructor(inputOrOptions: Readable | Options, output?: Writable) {
    super();
    const options = "input" in inputOrOptions ? inputOrOptions : { input: inputOrOptions, output };
    this.input = options.input;
    this.output = options.output;
    this.terminal = options.terminal ?? false;
    this.#prompt = options.prompt ?? "> ";

    const decoder = new StringDecoder("utf8");
    const onData = (chunk: Buffer | string): void => this.write(decoder.write(chunk));
    const onEnd = (): void => {
      if (this.line) this.emit("line", this.line);
      this.close();
    };
    const onError = (error: unknown): void => void this.emit("error", error);
    this.input.on("data", onData).on("end", onEnd).on("error", onError);
    this.once("close", () => this.input.off("data", onData).off("end", onEnd).off("error", onError));
    this.input.resume();
  }

  /** Takes `text` as input. Like Node's, it delivers every line of it, even after pause or close. */
  write(text: string): void {
    const fresh = this.#afterReturn ? text.replace(/^\n/, "") : text;
    this.#afterReturn = text.endsWith("\r");
    const lines = fresh.split(/\r\n|\n|\r/);
    lines[0] = this.line + lines[0];
    this.line = lines.pop() ?? "";
    for (const line of lines) {
      if (this.terminal) this.output?.write(`${line}\r\n`);
      const answer = this.#answer;
      this.#answer = undefined;
      if (answer) answer(line);
      else this.emit("line", line);
    }
  }

  question(query: string, ...rest: unknown[]): unknown {
    if (this.closed) throw Object.assign(new Error("readline was closed"), { code: "ERR_USE_AFTER_CLOSE" });
    this.#answer ??= rest.find((arg) => typeof arg === "function") as ((line: string) => void) | undefined;
    this.resume();
    this.output?.write(query);
    return undefined;
  }

  prompt(): void {
    this.resume();
    this.output?.write(this.#prompt);
  }

  getPrompt(): string {
    return this.#prompt;
  }

  setPrompt(prompt: string): void {
    this.#prompt = prompt;
  }

  pause(): this {
    if (this.paused) return this;
    this.paused = true;
    this.input.pause();
    this.emit("pause");
    return this;
  }

  resume(): this {
    if (!this.paused) return this;
    this.paused = false;
    this.input.resume();
    this.emit("resume");
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.emit("close");
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<unknown> {
    this.#lines ??= on(this, "line", { close: ["close"] }, ([line]) => line);
    return this.#lines;
  }
}

class PromisesInterface extends Interface {
  override question(query: string): Promise<string> {
    return new Promise((resolve) => super.question(query, resolve));
  }
}

type Arguments = ConstructorParameters<typeof Interface>;

export const readlinePromises = {
  Interface: PromisesInterface,
  createInterface: (...args: Arguments) => new PromisesInterface(...args),
};

export const readline = {
  Interface,
  createInterface: (...args: Arguments) => new Interface(...args),
  promises: readlinePromises,
};
