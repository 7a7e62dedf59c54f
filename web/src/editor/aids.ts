// What helps with typing. Reading a run needs none of it, so it loads after the first answer, or on focus.
import { historyKeymap, standardKeymap } from "@codemirror/commands";
import type { Extension, Text } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import type { Session } from "../engine/session";
import { maxScriptBytes } from "../limits";
import { fileDrop } from "./drop";
import { help } from "./help";
import { lastingHistory } from "./undo";

export { markErrors } from "./errors";

export function typingAids(session: Session, place: string, doc: Text): Extension {
  return [
    lastingHistory(place, doc),
    keymap.of([...standardKeymap, ...historyKeymap]),
    help(session),
    fileDrop(maxScriptBytes),
  ];
}
