// The report and the debugger's place, which a tab keeps across a reload.
import * as v from "valibot";
import { sceneSchema } from "../link/codec";
import type { LessonFacts } from "../messages/grader";
import type { Report } from "../messages/report";
import { recall, recallNumber, remember } from "../shell/tab-memory";
import { type Draft, draftForm } from "./draft";
import type { Subject } from "./stepping";

export interface Graded {
  report: Report;
  of: Draft;
  /** With these, the report shows without the grader's download. */
  facts: Record<string, LessonFacts> | undefined;
}

// Only this page writes them, so it is enough to know them by their outlines.
const gradedSchema = v.object({ report: v.object({ version: v.literal(1), findings: v.array(v.unknown()) }) });
const subjectSchema = v.object({ scene: sceneSchema, source: v.string() });

export class Memory {
  /** The names under which the report and the debugger keep their places. */
  readonly reportName: string;
  readonly stepsName: string;

  /** Each opened link has a memory of its own, beside that of the user's draft. */
  constructor(link = "") {
    this.reportName = `grade${link}.report`;
    this.stepsName = `grade${link}.steps`;
  }

  /** The report on the code and the one on a probe's output, the later first. */
  get graded(): Graded[] {
    return ([recall(this.reportName)].flat() as (Graded | undefined)[]).flatMap((saved) => {
      const of = draftForm.read(saved?.of);
      return of && v.is(gradedSchema, saved) ? { ...saved, of } : [];
    });
  }

  set graded(graded: Graded[]) {
    remember(this.reportName, graded.length > 0 ? graded : undefined);
  }

  /** For each folded part of the view, whether it is open. */
  get folds(): boolean[] {
    return v.parse(v.fallback(v.array(v.boolean()), []), recall(`${this.reportName}.folds`));
  }

  set folds(folds: boolean[]) {
    remember(`${this.reportName}.folds`, folds);
  }

  get subject(): Subject | undefined {
    const saved = recall(this.stepsName);
    return v.is(subjectSchema, saved) ? (saved as Subject) : undefined;
  }

  set subject(subject: Subject | undefined) {
    remember(this.stepsName, subject);
  }

  get step(): number | undefined {
    return recallNumber(`${this.stepsName}.step`);
  }

  set step(step: number | undefined) {
    remember(`${this.stepsName}.step`, step);
  }
}
