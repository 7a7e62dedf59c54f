// Completion and hover help, from the engine's command table.
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  completionKeymap,
  currentCompletions,
  selectedCompletionIndex,
  setSelectedCompletion,
  startCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec, type Text } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, type Rect, type Tooltip } from "@codemirror/view";
import { reference } from "../engine/client";
import type { Session } from "../engine/session";
import { argumentsBeforeOptions, commandNamed, optionsOf, type Word, wordsOf } from "./words";

function commandChoices(session: Session): Completion[] {
  const lesson = session.view.peek()?.lesson ?? "";
  return (reference.peek()?.commands ?? []).map((command) => ({
    label: command.name,
    detail: command.usage,
    info: command.summary,
    boost: command.lessons.includes(lesson) ? 1 : 0,
  }));
}

function argumentChoices(before: Word[], session: Session): Completion[] {
  const command = commandNamed(before[0]);
  if (!command) return [];
  if (command.usage.includes("setting") && before.length > 1) {
    const settings = reference.peek()?.settings ?? [];
    const named = settings.find(({ name }) => name === before.at(-1)?.text.toLowerCase());
    return (
      named?.choices.map((label) => ({ label })) ??
      settings.map(({ name, summary }) => ({ label: name, info: summary }))
    );
  }
  if (before.length === 1 && command.usage.startsWith("key")) {
    return (session.view.peek()?.correct.keyspace.rows ?? []).map(({ name }) => ({
      label: name,
      detail: "stored key",
    }));
  }
  return before.length > argumentsBeforeOptions(command) ? optionsOf(command).map((label) => ({ label })) : [];
}

function complete(context: CompletionContext, session: Session): CompletionResult | null {
  const line = context.state.doc.lineAt(context.pos);
  const column = context.pos - line.from;
  const words = wordsOf(line.text.slice(0, column));
  const typed = words.at(-1)?.to === column ? words.pop() : undefined;
  if (!typed && !context.explicit) return null;
  // After a RESP length comes data, whatever it looks like.
  if (!context.explicit && line.number > 1 && /^\$\d+$/.test(context.state.doc.line(line.number - 1).text)) return null;
  const start = typed?.text.toUpperCase() ?? "";
  const choices = words.length === 0 ? commandChoices(session) : argumentChoices(words, session);
  const options = choices.filter(({ label }) => label.toUpperCase().startsWith(start));
  // A word that is whole needs no list.
  if (!context.explicit && options.some(({ label }) => label.toUpperCase() === start)) return null;
  // A new key may be the start of a stored one, so stored keys are offered only on request.
  if (!context.explicit && options[0]?.detail === "stored key") return null;
  return { from: line.from + (typed?.from ?? column), options };
}

function explain(view: EditorView, position: number): Tooltip | null {
  const line = view.state.doc.lineAt(position);
  const words = wordsOf(line.text);
  const word = words.find(({ from, to }) => line.from + from <= position && position <= line.from + to);
  const command = commandNamed(words[0]);
  if (!word || !command) return null;
  const setting = reference.peek()?.settings.find(({ name }) => name === word.text.toLowerCase());
  const [title, summary] =
    setting && command.usage.includes("setting")
      ? [`${setting.name} ${setting.choices.join(" | ")}`, setting.summary]
      : [`${command.name} ${command.usage}`, command.summary];
  const dom = Object.assign(document.createElement("div"), { className: "command-help" });
  dom.append(Object.assign(document.createElement("code"), { textContent: title }), summary);
  return { pos: line.from + word.from, end: line.from + word.to, create: () => ({ dom }) };
}

/** Puts a choice's help under the list and the line being typed, or else over both. */
function placeInfo(view: EditorView, list: Rect, _option: Rect, info: Rect, space: Rect): { style: string } {
  const line = view.coordsAtPos(view.state.selection.main.head) ?? list;
  const [top, bottom] = [Math.min(list.top, line.top), Math.max(list.bottom, line.bottom)];
  const fitsUnder = bottom + info.bottom - info.top <= space.bottom;
  return { style: fitsUnder ? `top: ${bottom - list.top}px` : `bottom: ${list.bottom - top}px` };
}

function selectFirst(view: EditorView): void {
  const isUnchosen = currentCompletions(view.state).length > 0 && selectedCompletionIndex(view.state) === null;
  if (isUnchosen) view.dispatch({ effects: setSelectedCompletion(0) });
}

/** A list that opens by itself selects nothing, so Enter keeps what was typed. One that was asked for selects its first. */
function completionKeys(): Extension {
  let askedOn: Text | undefined;
  function ask(view: EditorView): boolean {
    askedOn = view.state.doc;
    return startCompletion(view);
  }
  function acceptFirst(view: EditorView): boolean {
    selectFirst(view);
    return acceptCompletion(view);
  }
  const keys = completionKeymap.map((key) => (key.run === startCompletion ? { ...key, run: ask } : key));
  return [
    Prec.highest(keymap.of([...keys, { key: "Tab", run: acceptFirst }])),
    EditorView.updateListener.of(({ view }) => {
      if (view.state.doc === askedOn) selectFirst(view);
    }),
  ];
}

export function help(session: Session): Extension {
  return [
    autocompletion({
      override: [(context) => complete(context, session)],
      icons: false,
      selectOnOpen: false,
      defaultKeymap: false,
      positionInfo: placeInfo,
    }),
    completionKeys(),
    hoverTooltip(explain, { hideOnChange: true }),
  ];
}
