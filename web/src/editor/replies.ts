// Shows the engine's replies beside the lines in view.
import {
  type EditorState,
  type Extension,
  RangeSet,
  StateEffect,
  StateField,
  type TransactionSpec,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, GutterMarker, gutter, WidgetType } from "@codemirror/view";
import type { Reply, View } from "../messages/playground";

class ReplyMarker extends GutterMarker {
  readonly text: string;

  constructor(text: string, style: string) {
    super();
    this.text = text;
    this.elementClass = style;
  }

  override eq(other: ReplyMarker): boolean {
    return other.text === this.text && other.elementClass === this.elementClass;
  }

  override toDOM(): Node {
    return document.createTextNode(this.text);
  }
}

/** A cache's call, which stands in the place of its command. */
class Call extends WidgetType {
  readonly code: string;

  constructor(code: string) {
    super();
    this.code = code;
  }

  override eq(other: Call): boolean {
    return other.code === this.code;
  }

  override toDOM(): HTMLElement {
    return Object.assign(document.createElement("span"), { className: "call", textContent: this.code });
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

interface Replies {
  correct: RangeSet<GutterMarker>;
  other: RangeSet<GutterMarker>;
  marks: DecorationSet;
}

const setReplies = StateEffect.define<Replies>();

const repliesField = StateField.define<Replies>({
  create: () => ({ correct: RangeSet.empty, other: RangeSet.empty, marks: Decoration.none }),
  update(value, { effects, changes }) {
    for (const effect of effects) if (effect.is(setReplies)) return effect.value;
    return {
      correct: value.correct.map(changes),
      other: value.other.map(changes),
      marks: value.marks.map(changes),
    };
  },
  provide: (field) => EditorView.decorations.from(field, (value) => value.marks),
});

export const replyColumns: Extension = [
  repliesField,
  gutter({ class: "replies", side: "after", markers: (view) => view.state.field(repliesField).correct }),
  gutter({ class: "other-replies", side: "after", markers: (view) => view.state.field(repliesField).other }),
];

function markerFor(reply: Reply, form: keyof Reply, style: string): ReplyMarker {
  const text = reply[form].replaceAll("\n", ", ");
  return text === "" ? new ReplyMarker("no output", `${style} silent`) : new ReplyMarker(text, style);
}

/** The changes that put a view's replies and selected step into the editor that holds its script. */
export function showReplies(state: EditorState, view: View, form: keyof Reply): TransactionSpec {
  const correct = [];
  const other = [];
  const marks = [];
  for (const step of view.lines) {
    const { from, to } = state.doc.line(step.line);
    if (step.code && state.readOnly) {
      marks.push(Decoration.replace({ widget: new Call(step.code) }).range(from, to));
      if (step.silent) continue;
    }
    const place = step.step === view.step ? "selected" : "";
    const tone = step.failed ? "failed" : step.reply.value === "OK" ? "routine" : "";
    correct.push(markerFor(step.reply, form, `${place} ${tone}`).range(from));
    const first = step.step === view.comparison?.first?.step ? "first" : "";
    if (step.other)
      other.push(markerFor(step.other, form, `${place} ${step.differs ? `differs ${first}` : "routine"}`).range(from));
  }
  if (view.withheld) correct.push(new ReplyMarker("?", "withheld").range(state.doc.line(view.withheld.line).from));
  if (view.current) marks.push(Decoration.line({ class: "selected" }).range(state.doc.line(view.current.line).from));
  const replies = { correct: RangeSet.of(correct), other: RangeSet.of(other), marks: Decoration.set(marks, true) };
  return { effects: setReplies.of(replies) };
}
