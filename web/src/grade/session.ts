// The view's state, and the jobs that the learner can start. Nothing runs until one of them is called.

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { LessonFacts, Observation, Settings } from "../messages/grader";
import type { Lesson } from "../messages/playground";
import type { Report, Undriven } from "../messages/report";
import type { Trace } from "../messages/trace";
import { KeptDraft } from "../shell/kept-draft";
import { messageOf, notify } from "../shell/notices";
import { linked } from "../shell/router";
import type { Host } from "../shell/view";
import { type Draft, draftForm, isSameProgram, type Language, languages, maxSourceBytes } from "./draft";
import { Grader } from "./grader";
import type { RunJob } from "./grader.worker";
import { fileNames, languageOfSource } from "./language";
import type { Target } from "./marks";
import { Memory } from "./memory";
import { Reported } from "./reported";
import { Runner } from "./run/runner";
import { BuildError, LacksError, type LoadRuntime } from "./run/runtime";
import { starterOf } from "./starters";
import { Stepping } from "./stepping";

export interface Progress {
  label: string;
  detail?: string;
  /** From 0 to 1, where it is known. */
  share?: number;
}

export type Outcome =
  | Reported
  | { type: "undriven"; undriven: Undriven }
  | { type: "run"; observation: Observation }
  | { type: "build"; message: string }
  | { type: "lacks"; what: string; similar?: string[] }
  | { type: "failed"; message: string }
  | { type: "stopped" };

/** Nothing was run, so this takes no outcome's place. */
export interface Refused {
  type: "refused";
  message: string;
}

const runtimes: Record<Language, () => Promise<LoadRuntime>> = {
  python: async () => (await import("./run/python")).loadPython,
  javascript: async () => (await import("./run/node")).loadNode,
  typescript: async () => (await import("./run/node/typescript")).loadTypeScript,
};

// How long a run that is no longer wanted may take to end by itself. Ending it by force restarts the interpreter.
const graceMs = 700;

const lostReturnsNote =
  "Pasted text loses its carriage returns, so every line end was read as CRLF. " +
  "To have the line ends checked too, send the output to a file and open that.";

const noOutput =
  "There is no output yet. Paste it, or open the file. If your program printed nothing, it probably crashed at its first command.";

const disclosure = "This link holds your code. Whoever opens it can read the code, which runs only if they ask.";

export function unknownLesson(id: string): string {
  return `This version of Mayfly has no lesson named “${id.slice(0, 40)}”. Your work is kept: choose a lesson to go on.`;
}

/** What the learner gave cannot be graded. The message says what to do. */
class Refusal extends Error {}

/** An outcome, with the draft that it is about. */
interface Finished {
  outcome: Outcome;
  of: Draft;
  /** A grade's or a diagnosis's answer stays until the next one. Any other outcome shows beside it. */
  lasts: boolean;
}

const isProbe = ({ of }: Finished): boolean => of.language === "other";

export class Session {
  readonly kept: KeptDraft<Draft>;
  readonly draft: ReadonlySignal<Draft>;
  readonly progress = signal<Progress | undefined>(undefined);
  /** What has come of the jobs, the latest first. */
  readonly finished = signal<Finished[]>([]);
  /** The outcomes that are about the program on show. */
  readonly outcomes = computed(() =>
    this.progress.value
      ? []
      : this.finished.value.filter(({ of }) => isSameProgram(of, this.draft.value)).map(({ outcome }) => outcome),
  );
  readonly outcome = computed(() => this.outcomes.value[0]);
  readonly report = computed(() => this.outcomes.value.find((outcome) => outcome.type === "report"));
  readonly facts = signal<Record<string, LessonFacts> | undefined>(undefined);
  /** Where the learner last asked the editor to go. */
  readonly target = signal<Target | undefined>(undefined);
  readonly stepping: Stepping;
  readonly memory = new Memory(linked.peek().grade?.id);
  /** The outcomes that the learner has been led to, or that come from before a reload. They are no news. */
  readonly known: WeakSet<Outcome>;
  readonly host: Host;
  readonly #grader = new Grader();
  readonly #runners: Partial<Record<Language, Runner>> = {};
  readonly #open = new AbortController();
  #job: AbortController | undefined;
  /** The search for the last grade's places. It is no job: the report is on show, and other work may go between its runs. */
  #search: AbortController | undefined;
  /** Settles when the last work that asked for the sandbox is done with it. */
  #free: Promise<unknown> = Promise.resolve();

  constructor(host: Host) {
    this.host = host;
    this.kept = new KeptDraft(host, draftForm);
    this.draft = this.kept.current;
    this.stepping = new Stepping(this.kept, this.memory, this.#open.signal);
    const graded = this.memory.graded;
    this.finished.value = graded.map(({ report, of }) => ({
      outcome: new Reported(report, of),
      of,
      lasts: true,
    }));
    this.known = new WeakSet(this.finished.peek().map(({ outcome }) => outcome));
    this.facts.value = graded[0]?.facts;
    // The debugger must not hold one program's finding against another.
    let { origin } = this.draft.peek();
    this.draft.subscribe((draft) => {
      if (draft.origin !== origin) this.stepping.dropUnlessIn({ findings: [] });
      origin = draft.origin;
    });
    if (this.kept.damaged) {
      notify(`The code in this ${host.fromLink ? "link" : "browser"} is damaged, or from a newer version of Mayfly.`);
    }
  }

  edit(changes: Partial<Draft>): void {
    // The graded code may have come back by Undo or from its file, and an edit of it keeps the report.
    const graded = this.finished.peek().find((each) => !isProbe(each) && each.of.source === this.draft.peek().source);
    this.kept.edit(graded ? { origin: graded.of.origin, ...changes } : changes);
  }

  /** Takes the code from an editor. A paste over all of it may differ only by the learner's latest fix. */
  type(source: string, isWhole: boolean, rest: Partial<Draft> = {}): void {
    if (isWhole && source !== this.draft.peek().source) this.kept.setAside("source");
    this.edit({ source, ...rest });
  }

  /** Takes another program, which was pasted over all that was in the editor. */
  paste(source: string, chosen: Language): void {
    this.type(source, true, { ...this.#afresh(), language: languageOfSource(source, chosen) });
  }

  /** Puts in another program, and sets aside what the learner had typed. */
  replace(changes: Partial<Draft>): void {
    this.kept.replace({ ...this.#afresh(), ...changes });
  }

  beginFromStarter(lesson: string, language: Language): void {
    const source = starterOf(lesson, language);
    if (source) this.replace({ source, language, lesson, lessonIsStarters: true });
  }

  /** Forgets what held only for the program that is being replaced. */
  #afresh(): Partial<Draft> {
    const { lesson, lessonIsStarters } = this.draft.peek();
    return {
      origin: Date.now(),
      lesson: lessonIsStarters ? "" : lesson,
      lessonIsStarters: false,
      cache: "",
      table: {},
    };
  }

  /** Shares the code and its settings, and any other fields that are given. */
  share(extras: Partial<Draft> = {}): void {
    const { version, language, source, lesson, cache, table, seed, seconds } = this.draft.peek();
    this.host.share({ version, language, source, lesson, cache, table, seed, seconds, ...extras }, disclosure);
  }

  /** Loads the grader, for its probe scripts. */
  loadFacts(): Promise<void> {
    return this.#start(async () => void (await this.#facts()));
  }

  grade(): Promise<void> {
    this.stopSearch();
    return this.#start(async (signal) => {
      const language = this.#language();
      const draft = this.draft.value;
      const { lesson, source } = draft;
      const settings = settingsOf(draft, language);
      const show = (progress: Progress): void => this.#show(signal, progress);
      // The interpreter and the grader start side by side.
      const starting = this.#runner(language, signal, show);
      const loading = starting.then((runner) => runner.load(source, signal));
      const [loaded, described] = await Promise.allSettled([loading, this.#facts()]);
      if (described.status === "rejected") throw described.reason;
      if (lesson && !Object.hasOwn(described.value, lesson)) throw new Refusal(unknownLesson(lesson));
      if (loaded.status === "rejected") {
        if (!(loaded.reason instanceof BuildError)) throw loaded.reason;
        return new Reported(await this.#grader.buildFailure(settings, loaded.reason.message), draft);
      }
      const runner = await starting;
      this.#show(signal, { label: "Grading…" });
      // Nobody knows how many experiments a finding will take, so they are counted to show that the work goes on.
      let experiments: number | undefined;
      let runLater: RunJob | undefined;
      const run: RunJob = (job) => {
        if (runLater) return runLater(job);
        if (experiments !== undefined) show({ label: "Looking closer…", detail: `experiment ${++experiments}` });
        return runner.run(job, signal);
      };
      const count = (done: number, total: number): void => {
        if (done < total) show({ label: "Grading…", detail: `${done} of ${total}`, share: done / total });
        else experiments ??= 0;
      };
      const outcome = await new Promise<Outcome>((resolve, reject) => {
        const whole = this.#grader.grade(settings, run, count, (first) => {
          const reported = new Reported(first, draft);
          runLater = this.#awaitPlaces(reported, whole, runner);
          resolve(reported);
        });
        whole.then(
          (last) => resolve("verdict" in last ? new Reported(last, draft) : { type: "undriven", undriven: last }),
          reject,
        );
      });
      if (outcome.type === "report" && !signal.aborted) this.stepping.dropUnlessIn(outcome.report);
      return outcome;
    }, true);
  }

  /** Gives a report its places once the whole of it has come. It returns what does the search's runs. */
  #awaitPlaces(reported: Reported, whole: Promise<Report | Undriven>, runner: Runner): RunJob {
    this.#search = new AbortController();
    const unwanted = this.#search.signal;
    const force = afterGrace(unwanted);
    reported.search.value = "going";
    unwanted.addEventListener("abort", () => reported.stopSearch());
    whole.then(
      (report) => {
        if ("verdict" in report) reported.place(report);
        if (!unwanted.aborted) this.#remember();
      },
      () => reported.stopSearch(),
    );
    return (job) =>
      this.#inTurn(async () => {
        unwanted.throwIfAborted();
        if (runner.source !== reported.of.source) await runner.load(reported.of.source, force);
        return runner.run(job, force);
      });
  }

  /** The report stays, without places. */
  stopSearch(): void {
    this.#search?.abort();
  }

  /** Runs the program once, on the learner's own input. */
  runOnce(): Promise<void> {
    return this.#start(async (signal) => {
      const { source, input, seconds } = this.draft.value;
      const runner = await this.#runner(this.#language(), signal, (progress) => this.#show(signal, progress));
      await runner.load(source, signal);
      this.#show(signal, { label: "Running…" });
      const script = new TextEncoder().encode(input === "" || input.endsWith("\n") ? input : `${input}\n`);
      const job = {
        input: script,
        milliseconds: seconds * 1000,
        recording: "nothing",
        driven: false,
        cold: false,
      } as const;
      return { type: "run", observation: await runner.run(job, signal) };
    });
  }

  /** Follows the program through a script, and leaves the report as it is. It stops soon after `unwanted` aborts. */
  trace(script: string, lesson: string, unwanted: AbortSignal, show: (progress: Progress) => void): Promise<Trace> {
    return this.#inTurn(async () => {
      unwanted.throwIfAborted();
      const force = afterGrace(unwanted);
      const language = this.#language();
      const settings = { ...settingsOf(this.draft.value, language), lesson };
      const runner = await this.#runner(language, this.#open.signal, show);
      await runner.load(settings.source, this.#open.signal);
      show({ label: "Running…" });
      return this.#grader.trace(settings, script, async (job) => {
        unwanted.throwIfAborted();
        return runner.run(job, force);
      });
    });
  }

  /** Diagnoses what a program in another language printed for `script`. */
  diagnose(lesson: Lesson, script: string): Promise<void> {
    return this.#start(async () => {
      const draft = this.draft.value;
      // An empty file is an output too.
      if (draft.output.trim() === "" && !draft.outputIsExact) throw new Refusal(noOutput);
      const lostReturns = lesson.lineEnd === "\r\n" && !draft.outputIsExact;
      const output = lostReturns ? draft.output.replace(/\r?\n|(?<!\n)$/g, "\r\n") : draft.output;
      const { report, refusal } = await this.#grader.transcript(lesson.id, script, output);
      if (!report) throw new Refusal(refusal);
      if (lostReturns) report.notes.push(lostReturnsNote);
      return new Reported(report, draft);
    }, true);
  }

  stop(): void {
    this.stopSearch();
    if (!this.#job) return;
    this.#job.abort();
    this.#grader.stop();
    this.#finish({ outcome: { type: "stopped" }, of: this.draft.peek(), lasts: false });
  }

  close(): void {
    this.#open.abort();
    this.stop();
    this.#grader.stop();
    for (const runner of Object.values(this.#runners)) runner.close();
  }

  async #start(work: (signal: AbortSignal) => Promise<Outcome | undefined>, judges = false): Promise<void> {
    if (this.#job) return;
    const job = new AbortController();
    this.#job = job;
    const of = this.draft.peek();
    this.progress.value = { label: "Loading…" };
    const outcome = await this.#inTurn(async () => (job.signal.aborted ? undefined : work(job.signal))).catch(
      outcomeOfError,
    );
    if (job.signal.aborted) return;
    // A job that failed may have left a download going.
    job.abort();
    if (outcome?.type === "refused") notify(outcome.message);
    this.#finish(
      outcome && outcome.type !== "refused" ? { outcome, of, lasts: judges && outcome.type !== "failed" } : undefined,
    );
  }

  /** The sandbox holds one program and does one run at a time. */
  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#free.then(work);
    this.#free = result.catch(() => undefined);
    return result;
  }

  #finish(latest: Finished | undefined): void {
    this.#job = undefined;
    if (latest) {
      const stays = (earlier: Finished): boolean =>
        earlier.lasts && (!latest.lasts || isProbe(earlier) !== isProbe(latest));
      this.finished.value = [latest, ...this.finished.peek().filter(stays)];
    }
    this.progress.value = undefined;
    this.#remember();
  }

  #remember(): void {
    const facts = this.facts.peek();
    this.memory.graded = this.finished
      .peek()
      .flatMap(({ outcome }) => (outcome.type === "report" ? { report: outcome.report, of: outcome.of, facts } : []));
  }

  #show(job: AbortSignal, progress: Progress): void {
    if (!job.aborted) this.progress.value = progress;
  }

  async #facts(): Promise<Record<string, LessonFacts>> {
    this.facts.value = await this.#grader.describe();
    return this.facts.value;
  }

  /** Checks that there is a program, and corrects the choice of language if it is plainly in another. */
  #language(): Language {
    const { source, language: chosen } = this.draft.value;
    if (chosen === "other" || source.trim() === "") {
      throw new Refusal("There is no program yet. Paste one, open a file, or begin from a starter.");
    }
    if (new Blob([source]).size > maxSourceBytes) throw new Refusal("This program is over the limit of 1 MiB.");
    const language = languageOfSource(source, chosen);
    if (language !== chosen) this.edit({ language });
    return language;
  }

  async #runner(language: Language, signal: AbortSignal, show: (progress: Progress) => void): Promise<Runner> {
    const name = languages[language];
    const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
    if (!this.#runners[language]) {
      const load = await runtimes[language]();
      const runtime = await load(signal, (loaded, total) =>
        show({
          label: `Downloading ${name}…`,
          detail: `${megabytes(loaded)}${total ? ` of ${megabytes(total)}` : ""} MB, needed only once`,
          share: total && loaded / total,
        }),
      );
      this.#runners[language] ??= new Runner(runtime);
    }
    show({ label: `Starting ${name}…` });
    return this.#runners[language];
  }
}

function afterGrace(unwanted: AbortSignal): AbortSignal {
  const force = new AbortController();
  unwanted.addEventListener("abort", () => setTimeout(() => force.abort(), graceMs));
  return force.signal;
}

function settingsOf({ lesson, seed, seconds, source, cache, table }: Draft, language: Language): Settings {
  return { lesson, seed, milliseconds: seconds * 1000, language, source, file: fileNames[language], cache, table };
}

export function outcomeOfError(error: unknown): Outcome | Refused {
  if (error instanceof LacksError) return { type: "lacks", ...error.lack };
  if (error instanceof BuildError) return { type: "build", message: error.message };
  return { type: error instanceof Refusal ? "refused" : "failed", message: messageOf(error) };
}
