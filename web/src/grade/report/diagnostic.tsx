import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import "./diagnostic.css";

// A line of code, and under it a line that points into it. Compilers may put a margin such as "  7 | " before both.
const pointedLine = /^(.*\r?\n[ \t|]*[~-]*\^[~^-]*[ \t]*)(?:\r?\n|$(?![\s\S]))/m;

/** A compiler's or a program's message. It wraps, but for the lines that a caret points into. */
export function Diagnostic({ text }: { text: string }): JSX.Element {
  // Splitting on a group puts each match at an odd index.
  const parts = text.split(pointedLine);
  return <pre>{parts.map((part, index) => (index % 2 === 0 ? part : <Pointed key={index} lines={part} />))}</pre>;
}

function Pointed({ lines }: { lines: string }): JSX.Element {
  const box = useRef<HTMLSpanElement>(null);
  const caret = useRef<HTMLElement>(null);
  const at = lines.indexOf("^", lines.indexOf("\n"));

  // The box has no width while its view is hidden, so the caret is brought into sight whenever it gets one.
  useLayoutEffect(() => {
    const sized = new ResizeObserver(([entry]) =>
      entry?.target.scrollTo({ left: (caret.current?.offsetLeft ?? 0) - 0.75 * entry.contentRect.width }),
    );
    if (box.current) sized.observe(box.current);
    return () => sized.disconnect();
  }, [lines]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <span class="grade-pointed" tabIndex={0} ref={box}>
      {lines.slice(0, at)}
      <b ref={caret}>{lines.slice(at)}</b>
      {"\n"}
    </span>
  );
}
