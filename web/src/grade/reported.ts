// A report on show. Its findings come first and their places later, and it is one outcome all the while.
import { batch, type Signal, signal } from "@preact/signals";
import type { Finding, Report } from "../messages/report";
import type { Draft } from "./draft";

export class Reported {
  readonly type = "report";
  readonly of: Draft;
  /** How the search for its places stands. */
  readonly search = signal<"going" | "stopped" | "done">("done");
  /** The findings whose edits the learner has asked to see. */
  readonly revealed = signal<Finding[]>([]);
  readonly #report: Signal<Report>;

  constructor(report: Report, of: Draft) {
    this.#report = signal(report);
    this.of = of;
  }

  get report(): Report {
    return this.#report.value;
  }

  /** Takes the places from the whole report, unless the search has been stopped. */
  place({ findings, notes }: Report): void {
    if (this.search.peek() !== "going") return;
    batch(() => {
      this.#report.value = { ...this.#report.peek(), findings, notes };
      this.search.value = "done";
    });
  }

  stopSearch(): void {
    if (this.search.peek() === "going") this.search.value = "stopped";
  }
}
