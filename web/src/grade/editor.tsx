import { defaultKeymap, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Compartment, EditorState, type Extension, Text } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { fileDrop } from "../editor/drop";
import { lastingHistory } from "../editor/undo";
import { type Language, maxSourceBytes } from "./draft";
import { support } from "./language";
import { type LineMark, lineMarks, reveal, showMarks, type Target } from "./marks";
import { wrapping } from "./wrapping";
import "./editor.css";

interface Props {
  source: string;
  /** Absent for a language that the page cannot colour. */
  language: Language | undefined;
  marks: LineMark[];
  /** The editor goes there whenever this is a new object. */
  target: Target | undefined;
  /** The id of the text that explains the editor's keys. */
  describedBy?: string;
  /** Absent if the code is only for reading. `isWhole` says that the text was pasted over all that was there. */
  onChange?(source: string, isWhole: boolean): void;
  onSubmit?(): void;
}

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--violet)" },
  { tag: [tags.string, tags.regexp], color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--warn)" },
  { tag: tags.comment, color: "var(--muted)" },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)], color: "var(--blue)" },
]);

const languageSlot = new Compartment();

function languageExtension(language: Language | undefined): Extension {
  if (!language) return [];
  return [support[language], indentUnit.of(language === "python" ? "    " : "  ")];
}

export function Editor(props: Props): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;
  const reached = useRef(props.target);

  useLayoutEffect(() => {
    const submit = (): boolean => {
      latest.current.onSubmit?.();
      return true;
    };
    const { describedBy, onChange } = latest.current;
    const doc = Text.of(latest.current.source.split(/\r\n?|\n/));
    view.current = new EditorView({
      parent: parent.current ?? undefined,
      doc,
      extensions: [
        lineNumbers(),
        lineMarks,
        wrapping,
        EditorState.readOnly.of(!onChange),
        lastingHistory(describedBy ?? "code", doc),
        fileDrop(maxSourceBytes),
        highlightSpecialChars(),
        bracketMatching(),
        indentOnInput(),
        syntaxHighlighting(colours),
        languageSlot.of([]),
        placeholder("Paste a cache class here, or a course's solution."),
        keymap.of([{ key: "Mod-Enter", run: submit }, ...defaultKeymap, ...historyKeymap]),
        keymap.of(onChange ? [indentWithTab] : []),
        EditorView.contentAttributes.of({
          "aria-label": "Source code",
          ...(describedBy && { "aria-describedby": describedBy }),
          tabindex: "0",
        }),
        EditorView.updateListener.of(({ docChanged, startState, state, transactions }) => {
          if (!docChanged) return;
          const { from, to } = startState.selection.main;
          const isPaste = transactions.some((transaction) => transaction.isUserEvent("input.paste"));
          const isWhole = isPaste && (startState.sliceDoc(0, from) + startState.sliceDoc(to)).trim() === "";
          latest.current.onChange?.(state.doc.toString(), isWhole);
        }),
      ],
    });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    view.current?.dispatch({ effects: languageSlot.reconfigure(languageExtension(props.language)) });
  }, [props.language]);

  useLayoutEffect(() => {
    const doc = view.current?.state.doc;
    if (!doc || doc.toString() === props.source) return;
    view.current?.dispatch({
      changes: { from: 0, to: doc.length, insert: props.source },
      selection: { anchor: 0 },
      // A text that comes with a target scrolls there instead.
      scrollIntoView: props.target === reached.current,
      annotations: isolateHistory.of("full"),
    });
  }, [props.source]);

  useLayoutEffect(() => {
    view.current?.dispatch(showMarks(view.current.state, props.marks));
  }, [props.marks]);

  useLayoutEffect(() => {
    reached.current = props.target;
    if (view.current && props.target) reveal(view.current, props.target);
  }, [props.target]);

  return <div class="grade-editor" ref={parent} />;
}
