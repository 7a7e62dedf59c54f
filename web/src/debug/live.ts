// Keeps a trace of the Grade view's code on the debugger's script, as the learner edits either.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { noProgram, Session as Playback } from "../engine/session";
import { type Outcome, outcomeOfError, type Progress, type Refused, type Session } from "../grade/session";
import type { Trace } from "../messages/trace";
import { chosenStep, outputOf } from "./lines";

// A pause in typing. Without it, each half-written line would run, and most of them do not compile.
const pauseMs = 600;

export interface Traced {
  trace: Trace;
  /** What it is a trace of. */
  source: string;
  script: string;
}

export class LiveTrace {
  /** The script, its selected step and the correct run. */
  readonly playback = new Playback();
  /** The last trace that could be made. It stays while the code does not compile. */
  readonly traced = signal<Traced | undefined>(undefined);
  readonly progress = signal<Progress | undefined>(undefined);
  /** Why the latest code and script gave no trace. */
  readonly problem = signal<Outcome | Refused | undefined>(undefined);
  readonly #session: Session;
  readonly #retries = signal(0);

  constructor(session: Session) {
    this.#session = session;
  }

  /** Works until the returned function is called. */
  follow(): () => void {
    const { draft, stepping, memory } = this.#session;
    const script = computed(() => this.playback.source.value.script);
    const keptScript = computed(() => draft.value.script);
    const source = computed(() => draft.value.source);
    const seconds = computed(() => draft.value.seconds);
    const stops = [
      effect(() => {
        const { scene, finding } = stepping.subject.value ?? {};
        // The cause is likelier where the store goes wrong than where a reply shows it.
        const step = memory.step ?? finding?.diverges ?? scene?.step;
        untracked(() => {
          this.traced.value = undefined;
          if (!scene) return;
          // After a reload the draft may hold an edit of the scene's script.
          const lesson = draft.value.scriptLesson || undefined;
          this.playback.open({ ...scene, ...noProgram, script: keptScript.value, lesson, step, mistake: undefined });
        });
      }),
      effect(() => {
        memory.step = chosenStep(this.playback);
      }),
      // The draft's script changes by itself when an earlier one is brought back.
      effect(() => {
        const kept = keptScript.value;
        if (kept === script.peek()) return;
        untracked(() => this.playback.open({ script: kept, lesson: draft.peek().scriptLesson || undefined }));
      }),
      effect(() => {
        const typed = script.value;
        if (typed !== keptScript.peek()) untracked(() => this.#session.edit({ script: typed }));
      }),
      effect(() => {
        void [stepping.subject.value, seconds.value, this.#retries.value];
        const wanted = { source: source.value, script: script.value };
        // Nothing runs unless the learner is looking.
        return stepping.showing.value ? untracked(() => this.#schedule(wanted)) : undefined;
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }

  retry(): void {
    this.#retries.value++;
  }

  /** Returns a function that calls the run off. */
  #schedule(wanted: Omit<Traced, "trace">): () => void {
    const job = new AbortController();
    const show = (progress: Progress): void => {
      if (!job.signal.aborted) this.progress.value = progress;
    };
    show({ label: "Running…" });
    const run = async (): Promise<void> => {
      const { lesson = "" } = this.playback.source.peek();
      const result = await this.#session.trace(wanted.script, lesson, job.signal, show).catch(outcomeOfError);
      if (job.signal.aborted) return;
      batch(() => {
        this.progress.value = undefined;
        this.problem.value = "type" in result ? result : undefined;
        if (!("type" in result)) this.#accept({ ...wanted, trace: result });
      });
    };
    const timer = setTimeout(run, (this.traced.peek() ?? this.problem.peek()) ? pauseMs : 0);
    return () => {
      clearTimeout(timer);
      job.abort();
    };
  }

  #accept(traced: Traced): void {
    const { scene, source } = this.#session.stepping.subject.peek() ?? {};
    const isAsGraded = traced.source === source && traced.script === scene?.script;
    this.traced.value = traced;
    // With no step chosen, the selection would move whenever an edit moved the first wrong reply.
    const selection = this.playback.selection.peek();
    if ("step" in selection && selection.step === undefined) {
      const wrong = traced.trace.steps.findIndex(({ status }) => status === "fail");
      this.playback.select({ step: wrong > 0 ? wrong : 1 });
    }
    const code = traced.trace.calls && { ...scene?.code, ...traced.trace.calls };
    this.playback.change({ output: outputOf(traced.trace), held: isAsGraded ? scene?.held : undefined, code });
  }
}
