import type { JSX } from "preact";

const shownCharacters = 4000;
const shownLines = 100;
const escapes: Record<string, string> = { "\r": "\\r", "\n": "\\n", "\t": "\\t", " ": "␣" };

// Controls, marks that take no room, unusual spaces, and a plain space at either end of a line or after another.
const invisible = /([\p{C}\p{Zl}\p{Zp}]|(?! )\p{Zs}|(?<=^| ) | (?= |$))/mu;

function spell(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const hex = code.toString(16).toUpperCase();
  return escapes[character] ?? (code < 0x80 ? `\\x${hex.padStart(2, "0")}` : `\\u{${hex}}`);
}

/** A program's output with its invisible characters spelled out. */
export function Bytes({ text }: { text: string }): JSX.Element {
  if (text === "") return <i class="muted">nothing</i>;
  const shown = text
    .slice(0, shownCharacters)
    .split(/(?<=\n)/, shownLines)
    .join("");
  const hidden = text.length - shown.length;
  // Splitting on a group puts each match at an odd index.
  const parts = shown.split(invisible);
  return (
    <>
      {parts.map((part, index) =>
        index % 2 === 0
          ? part
          : [
              <span key={index} class="grade-escape">
                {spell(part)}
              </span>,
              part === "\n" && "\n",
            ],
      )}
      {hidden > 0 && <i class="muted">… and {hidden.toLocaleString("en")} more characters</i>}
    </>
  );
}
