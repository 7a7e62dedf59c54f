import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { notify, problem } from "../shell/notices";
import { openTextFile } from "../shell/text-file";

/** Reads a dropped file as an opened one is read. CodeMirror's own way silently replaces what is not UTF-8. */
export function fileDrop(maxBytes: number): Extension {
  return EditorView.domEventHandlers({
    drop(event, editor) {
      const [file, another] = event.dataTransfer?.files ?? [];
      if (!file || editor.state.readOnly) return false;
      function insert(text: string): void {
        const changes = { from: editor.posAtCoords(event, false), insert: text };
        editor.dispatch({ changes, userEvent: "input.drop" });
        editor.focus();
        // Cleared any sooner, a notice would move the text from under the pointer.
        problem.value = undefined;
      }
      if (another) notify("Drop one file at a time.");
      else void openTextFile(file, { maxBytes, onText: insert, onProblem: notify });
      return true;
    },
  });
}
