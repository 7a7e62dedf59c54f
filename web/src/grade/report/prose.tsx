import type { JSX } from "preact";

/** One of the grader's sentences, with the names of commands set as code. */
export function Prose({ text }: { text: string }): JSX.Element {
  const parts = text.split(/(\b[A-Z]{3,}(?:-[A-Z]+)?\b|<nil>)/);
  return <>{parts.map((part, index) => (index % 2 === 0 ? part : <code key={index}>{part}</code>))}</>;
}
