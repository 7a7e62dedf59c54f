// Undo that outlasts its editor, which leaves the page with its view and is reset for each script.
import { history, historyField, redoDepth, undoDepth } from "@codemirror/commands";
import type { EditorState, Extension, Text } from "@codemirror/state";
import { EditorView, runScopeHandlers, ViewPlugin } from "@codemirror/view";

interface Left {
  place: string;
  doc: Text;
  changes: unknown;
}

// Each can hold megabytes of text.
const maxLeft = 20;

// The latest first.
let left: Left[] = [];

function leave(place: string, state: EditorState): void {
  if (undoDepth(state) + redoDepth(state) === 0) return;
  const others = left.filter((each) => each.place !== place || !each.doc.eq(state.doc));
  left = [{ place, doc: state.doc, changes: state.field(historyField) }, ...others].slice(0, maxLeft);
}

/** An undo history that carries on from the editor that last left `doc` in the same place. */
export function lastingHistory(place: string, doc: Text): Extension {
  const earlier = left.find((each) => each.place === place && each.doc.eq(doc));
  return [
    history(),
    earlier ? historyField.init(() => earlier.changes) : [],
    ViewPlugin.define((editor) => ({ destroy: () => leave(place, editor.state) })),
  ];
}

// Back in a view, the focus is still on its tab. If one editor is showing, the keys can only be meant for it.
addEventListener("keydown", (event) => {
  const isUndoOrRedo = (event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key);
  if (!isUndoOrRedo || document.activeElement?.closest(".cm-editor, input:read-write, textarea, dialog")) return;
  const [only, another] = [...document.querySelectorAll<HTMLElement>(".cm-editor")].filter((each) => each.offsetParent);
  const editor = only && !another && EditorView.findFromDOM(only);
  if (!editor || !runScopeHandlers(editor, event, "editor")) return;
  event.preventDefault();
  editor.focus();
});
