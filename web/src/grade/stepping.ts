// Whether the Grade view shows its debugger, and on what. The debugger itself is loaded on demand.
import { batch, signal } from "@preact/signals";
import type { Scene } from "../messages/link";
import type { Finding, Report } from "../messages/report";
import type { KeptDraft } from "../shell/kept-draft";
import { resetScroll } from "../shell/kept-scroll";
import type { Draft } from "./draft";
import type { Memory } from "./memory";

/** What the debugger was opened on. The learner may have edited the script and the code since. */
export interface Subject {
  scene: Scene;
  finding?: Finding;
  /** The code that was graded. */
  source: string;
}

const isDebuggersEntry = (): boolean => history.state?.stepping === true;

export class Stepping {
  readonly subject = signal<Subject | undefined>(undefined);
  readonly showing = signal(false);
  readonly #kept: KeptDraft<Draft>;
  readonly #memory: Memory;
  #opener: Element | null = null;

  constructor(kept: KeptDraft<Draft>, memory: Memory, signal: AbortSignal) {
    this.#kept = kept;
    this.#memory = memory;
    kept.addStock(kept.current.peek().givenScript);
    this.subject.value = memory.subject;
    const follow = (): void => this.#show(isDebuggersEntry() && this.subject.peek() !== undefined);
    addEventListener("popstate", follow, { signal });
    follow();
  }

  start(subject: Subject): void {
    const { script, lesson = "" } = subject.scene;
    this.#kept.replace({ script, givenScript: script, scriptLesson: lesson });
    this.#open(subject);
  }

  /** Goes back to where the learner was, or in a new tab to the draft's script. */
  resume(): void {
    const { script, scriptLesson, source } = this.#kept.current.peek();
    this.#open(this.subject.peek() ?? { scene: { script, lesson: scriptLesson || undefined }, source });
  }

  /** Forgets a finding that a new report lacks, which may be another program's. One that is on show stays. */
  dropUnlessIn({ findings, warnings = [] }: Pick<Report, "findings" | "warnings">): void {
    const { finding } = this.subject.peek() ?? {};
    if (!finding || this.showing.peek()) return;
    if (![...findings, ...warnings].some(({ message }) => message === finding.message)) this.#choose(undefined);
  }

  leave(): void {
    if (isDebuggersEntry()) history.back();
    else this.#show(false);
  }

  #open(subject: Subject): void {
    if (!this.showing.peek()) this.#opener = document.activeElement;
    if (!isDebuggersEntry()) history.pushState({ ...history.state, stepping: true }, "");
    batch(() => {
      if (subject !== this.subject.peek()) this.#choose(subject);
      this.#show(true);
    });
  }

  #choose(subject: Subject | undefined): void {
    this.#memory.subject = subject;
    this.#memory.step = undefined;
    resetScroll(this.#memory.stepsName);
    this.subject.value = subject;
  }

  #show(showing: boolean): void {
    const isLeaving = this.showing.peek() && !showing;
    this.showing.value = showing;
    // The button takes the focus back once it is no longer hidden.
    if (isLeaving) requestAnimationFrame(() => this.#opener instanceof HTMLElement && this.#opener.focus());
  }
}
