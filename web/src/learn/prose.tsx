import type { JSX } from "preact";

/** Text in which backticks mark code. */
export function Prose({ text }: { text: string }): JSX.Element {
  return (
    <span class="prose">{text.split("`").map((part, i) => (i % 2 === 1 ? <code key={i}>{part}</code> : part))}</span>
  );
}
