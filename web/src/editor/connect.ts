// Ties a CodeMirror editor to a session, both ways.
import { Compartment, EditorState, type Extension, Text } from "@codemirror/state";
import { EditorView, highlightSpecialChars, lineNumbers, placeholder, type ViewUpdate } from "@codemirror/view";
import { effect, signal } from "@preact/signals";
import { reference } from "../engine/client";
import { noProgram, type Selection, type Session } from "../engine/session";
import { maxScriptBytes } from "../limits";
import { announce, notify, withdraw } from "../shell/notices";
import { replyForm } from "../shell/preferences";
import { view } from "../shell/router";
import { highlight } from "./highlight";
import { replyColumns, showReplies } from "./replies";

// Replies are asked for in blocks of lines, so that most edits and scrolls need no new range.
const block = 16;

const aidsSlot = new Compartment();
const loadedAids = signal<typeof import("./aids") | undefined>(undefined);
const aidsMissing = {
  message: "The editor's undo and completion did not load. Check the connection and reload the page.",
};

/** Gives every editor its undo, keys, completion and error marks. Without them it still takes text. */
export function loadAids(): void {
  import("./aids").then(
    (aids) => {
      loadedAids.value = aids;
      withdraw(aidsMissing);
    },
    () => announce(aidsMissing),
  );
}

const sizeLimit = EditorState.changeFilter.of(({ newDoc }) => {
  if (newDoc.length <= maxScriptBytes) return true;
  notify("That would take the script over the playground's limit of 8 MiB, so it was left as it is.");
  return false;
});

// Dictation and some keyboards insert several lines at once. Left to Chromium, that can cost a long
// script a line at the edge of what is drawn.
const insertLines = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, editor) {
    const { anchorNode, anchorOffset, focusNode, focusOffset } = getSelection() ?? {};
    if (editor.state.readOnly) return false;
    if (inputType !== "insertText" || !data?.includes("\n") || !anchorNode || !focusNode) return false;
    // On a busy page the text arrives before CodeMirror hears of the selection that it replaces.
    const selection = {
      anchor: editor.posAtDOM(anchorNode, anchorOffset),
      head: editor.posAtDOM(focusNode, focusOffset),
    };
    editor.dispatch({ selection });
    editor.dispatch(editor.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

function report(session: Session, lineEnd: string, update: ViewUpdate): void {
  const { doc, selection } = update.state;
  const line = doc.lineAt(selection.main.head).number;
  if (update.docChanged) {
    // A program's replies belong to the script as it was.
    session.change({ script: doc.sliceString(0, doc.length, lineEnd), ...noProgram }, { line });
  } else if (update.transactions.some((transaction) => transaction.isUserEvent("select"))) {
    session.select({ line });
  }
  const { from, to } = update.view.viewport;
  const first = Math.floor(doc.lineAt(from).number / block) * block;
  const last = (Math.floor(doc.lineAt(to).number / block) + 2) * block;
  const asked = session.lines.peek();
  if (asked.from !== first || asked.to !== last) session.lines.value = { from: first, to: last };
}

function stateFor(session: Session, readOnly: boolean): EditorState {
  const { script } = session.source.peek();
  // A script keeps its CRLF through edits: the lengths in a RESP array count those bytes.
  const lineEnd = script.includes("\r\n") && !/(?<!\r)\n/.test(script) ? "\r\n" : "\n";
  const extensions: Extension = [
    lineNumbers(),
    EditorView.lineWrapping,
    highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
    placeholder("Try PUT a 1 5"),
    EditorView.contentAttributes.of({ "aria-label": "Script", tabindex: "0" }),
    EditorView.updateListener.of((update) => report(session, lineEnd, update)),
    EditorState.readOnly.of(readOnly),
    sizeLimit,
    insertLines,
    highlight,
    aidsSlot.of([]),
    replyColumns,
  ];
  // Lines are split as the engine splits them, where a CR alone ends none.
  return EditorState.create({ doc: Text.of(script.split(/\r?\n/)), extensions });
}

/** Scrolls the editor alone: CodeMirror's own way would move the page too, away from the control in use. */
function reveal(editor: EditorView, position: number): void {
  const { top, bottom, height } = editor.lineBlockAt(position);
  const box = editor.scrollDOM;
  if (top < box.scrollTop || bottom + height > box.scrollTop + box.clientHeight)
    box.scrollTop = top - box.clientHeight / 2;
}

export function connectEditor(parent: HTMLElement, session: Session, readOnly: boolean): () => void {
  const editor = new EditorView({ parent });
  const place = `${view.peek()} script`;
  let opened = -1;
  let hasAids = false;
  let followed: Selection | undefined;

  function sync(): void {
    if (opened !== session.opened.peek()) {
      opened = session.opened.peek();
      editor.setState(stateFor(session, readOnly));
      hasAids = false;
    }
    const aids = loadedAids.peek();
    if (aids && !hasAids) {
      hasAids = true;
      editor.dispatch({ effects: aidsSlot.reconfigure(aids.typingAids(session, place, editor.state.doc)) });
    }
    const shown = session.shown.peek();
    if (shown?.source.script !== session.source.peek().script) return;
    editor.dispatch(
      showReplies(editor.state, shown.view, replyForm.peek()),
      aids?.markErrors(editor.state, shown.view) ?? {},
    );
    if (shown.selection !== followed && shown.selection === session.selection.peek() && "step" in shown.selection) {
      followed = shown.selection;
      const anchor = shown.view.current ? editor.state.doc.line(shown.view.current.line).to : 0;
      editor.dispatch({ selection: { anchor } });
      // The answer may come before the heights of wrapped lines are known.
      editor.requestMeasure({ read: () => {}, write: () => reveal(editor, anchor) });
    }
  }

  const stop = effect(() => {
    void [session.opened.value, session.shown.value, replyForm.value, reference.value, loadedAids.value];
    // Outside the effect, so that what the editor reports back is no cycle.
    queueMicrotask(sync);
  });
  return () => {
    stop();
    editor.destroy();
  };
}
