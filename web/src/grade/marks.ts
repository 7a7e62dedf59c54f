// Marks lines in the code editor, and goes to one.
import { type EditorState, StateEffect, StateField, type TransactionSpec } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

export interface LineMark {
  line: number;
  /** A line that ran, a best guess, a proven line, a line beside a proven gap, or the line of a crash. */
  kind: "ran" | "guess" | "proven" | "gap-above" | "gap-below" | "fault";
  /** A few words to show after the line. */
  note?: string;
}

export interface Target {
  line: number;
  /** Whether the cursor goes there too, and the page scrolls to the editor. */
  focus: boolean;
}

const setMarks = StateEffect.define<DecorationSet>();

export const lineMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) => effects.find((effect) => effect.is(setMarks))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function showMarks({ doc }: EditorState, marks: LineMark[]): TransactionSpec {
  const ranges = marks
    .filter(({ line }) => line >= 1 && line <= doc.lines)
    .map(({ line, kind, note }) =>
      Decoration.line({
        class: kind,
        attributes: note ? { "data-note": note } : {},
      }).range(doc.line(line).from),
    );
  return { effects: setMarks.of(Decoration.set(ranges, true)) };
}

export function reveal(editor: EditorView, target: Target): void {
  const { doc } = editor.state;
  const { from, text } = doc.line(Math.max(1, Math.min(target.line, doc.lines)));
  if (target.focus) {
    const anchor = from + text.length - text.trimStart().length;
    editor.dispatch({ selection: { anchor } });
    editor.focus();
    editor.dom.scrollIntoView({ block: "nearest" });
  }
  // This scrolls the editor alone: CodeMirror's own way would move the page too, away from the control in use.
  // The line is the first of several that matter, so most of the room is left under it.
  editor.requestMeasure({
    read: () => editor.lineBlockAt(Math.min(from, editor.state.doc.length)).top - editor.scrollDOM.clientHeight / 4,
    write: (top) => editor.scrollDOM.scrollTo({ top }),
  });
}
