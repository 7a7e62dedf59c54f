import { signal } from "@preact/signals";
import { proxy } from "comlink";
import type { Menu, Outcome } from "../messages/lab";
import { messageOf } from "../shell/notices";
import { type Spawned, spawn } from "../wasm/spawn";
import { type Finished, isSame, type LabApi, type Spec } from "./model";

/** Runs one experiment at a time in a Web Worker. */
export class Session {
  readonly menu = signal<Menu | undefined>(undefined);
  /** The fraction done, while a run is under way. */
  readonly progress = signal<number | undefined>(undefined);
  /** The latest run that finished, with the settings that it had. */
  readonly shown = signal<Finished | undefined>(undefined);
  /** Why the latest run failed, with the settings that it had. */
  readonly problem = signal<{ message: string; spec: Spec } | undefined>(undefined);
  /** The columns of the latest text that was read, if it was a table. */
  readonly columns = signal<string[]>([]);
  private worker: Spawned<LabApi> | undefined;
  private latest: { spec: Spec; outcome: Promise<Finished | undefined> } | undefined;

  /** Runs the settings, or joins their run if it is under way. Gives nothing if that fails or is stopped. */
  run(spec: Spec): Promise<Finished | undefined> {
    const running = this.progress.peek() !== undefined;
    if (running && this.latest && isSame(this.latest.spec, spec)) return this.latest.outcome;
    if (running) this.stop();
    this.latest = { spec, outcome: this.start(spec) };
    return this.latest.outcome;
  }

  /** Is `run`, unless the settings' result is already shown. */
  async resultOf(spec: Spec): Promise<Finished | undefined> {
    const shown = this.shown.peek();
    return isSame(shown?.spec, spec) ? shown : this.run(spec);
  }

  private async start(spec: Spec): Promise<Finished | undefined> {
    this.worker ??= spawn<LabApi>(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
    const { worker } = this;
    const report = (fraction: number): void => {
      // Progress has its own channel, so it can arrive after the end.
      if (worker === this.worker && this.progress.peek() !== undefined) this.progress.value = fraction;
    };
    this.problem.value = undefined;
    this.progress.value = 0;
    try {
      this.menu.value ??= await worker.call((api) => api.describe());
      const outcome = await worker.call<Outcome>((api) => api.run(spec, proxy(report)));
      const { result, csv, shared, error, columns = [] } = outcome;
      if (result && shared) this.shown.value = { result, csv, shared, spec };
      else this.problem.value = { message: `This cannot be run: ${error}.`, spec };
      this.columns.value = columns;
      this.progress.value = undefined;
      return result && this.shown.peek();
    } catch (error) {
      if (worker !== this.worker) return undefined;
      this.stop();
      this.problem.value = {
        message: `The lab stopped (${messageOf(error)}). Check the connection and press Run.`,
        spec,
      };
      return undefined;
    }
  }

  /** Ends the worker, which is the only way to interrupt it. */
  stop(): void {
    this.worker?.stop();
    this.worker = undefined;
    this.progress.value = undefined;
  }
}
