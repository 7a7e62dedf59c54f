// A program's linked lists, as boxes from top to bottom. Every pointer is an arrow to the box that it really leads to.
import type { JSX } from "preact";
import type { LinkedList, ListNode, Pointer } from "../messages/trace";
import "./linked-lists.css";

const ways = ["next", "prev"] as const;
type Way = (typeof ways)[number];

interface Arrow {
  way: Way;
  /** The number of the pointer's own node, from 1. */
  from: number;
  pointer: Pointer;
}

// A box takes three rows of the grid, so that arrows come in at one height and leave at another. A gap takes one row.
const topOf = (node: number): number => 4 * node - 2;

/** Whether an arrow ends at the very next box on its way. */
const isShort = ({ way, from, pointer }: Arrow): boolean => pointer.to === from + (way === "next" ? 1 : -1);

const pointersOf = (node: ListNode): Pointer[] => ways.flatMap((way) => node[way] ?? []);

function ShortArrow({ way, from, pointer: { field, marked } }: Arrow): JSX.Element {
  const gridRow = way === "next" ? topOf(from) + 3 : topOf(from) - 1;
  return (
    <span class={`list-arrow ${way} ${marked ? "marked" : ""}`} style={{ gridRow }}>
      {field}
      {marked && " !"}
    </span>
  );
}

/** Goes round the side of the boxes, in a lane of its own. */
function LongArrow({ way, from, pointer: { to, marked }, lane }: Arrow & { lane: number }): JSX.Element {
  const [start, end] = [topOf(from) + 2, topOf(to) + 1];
  return (
    <span
      class={`list-bend ${way} ${end > start ? "down" : "up"} ${marked ? "marked" : ""}`}
      style={{ gridRow: `${Math.min(start, end)} / ${Math.max(start, end)}`, "--lane": lane }}
    />
  );
}

function Box({ node, number }: { node: ListNode; number: number }): JSX.Element {
  const { text, variables = [], entries = [], outside } = node;
  return (
    <div class={`list-node ${outside ? "outside" : ""}`} style={{ gridRow: `${topOf(number)} / span 3` }}>
      <code>{text}</code>
      <span class="list-holders">
        {outside && <em>outside the chain</em>}
        {variables.map((name) => (
          <b key={name}>{name}</b>
        ))}
        {entries.map((name) => (
          <span key={name}>{name}</span>
        ))}
        {pointersOf(node).map(({ field, to }) => !to && <i key={field}>{field}: none</i>)}
      </span>
    </div>
  );
}

function inWords(node: ListNode, index: number): string {
  const { text, variables = [], entries = [], outside } = node;
  const holders = [...variables, ...entries].join(" and ");
  const pointers = pointersOf(node).map(({ field, to }) => `${field}: ${to ? `node ${to}` : "none"}`);
  const parts = [`Node ${index + 1}: ${text}`, outside && "outside the chain", holders && `held by ${holders}`];
  return `${[...parts, ...pointers].filter(Boolean).join("; ")}.`;
}

function Drawing({ list: { nodes, notes = [] } }: { list: LinkedList }): JSX.Element {
  const arrowsOf = (way: Way): Arrow[] =>
    nodes.flatMap((node, i) => (node[way]?.to ? { way, from: i + 1, pointer: node[way] } : []));
  const span = ({ from, pointer }: Arrow): number => Math.abs(pointer.to - from);
  // The shorter arrows take the inner lanes, so that fewer cross.
  const long = ways.map((way) =>
    arrowsOf(way)
      .filter((arrow) => !isShort(arrow))
      .sort((a, b) => span(a) - span(b)),
  );
  return (
    <figure>
      <div
        class="list-drawing"
        aria-hidden="true"
        style={{ "--lanes": Math.max(1, ...long.map((side) => side.length)) }}
      >
        {nodes.map((node, i) => (
          <Box key={i} node={node} number={i + 1} />
        ))}
        {ways
          .flatMap(arrowsOf)
          .filter(isShort)
          .map((arrow) => (
            <ShortArrow key={arrow.way + arrow.from} {...arrow} />
          ))}
        {long.flatMap((side) =>
          side.map((arrow, i) => <LongArrow key={arrow.way + arrow.from} {...arrow} lane={i + 1} />),
        )}
      </div>
      <ol class="visually-hidden">
        {nodes.map((node, i) => (
          <li key={i}>{inWords(node, i)}</li>
        ))}
      </ol>
      {notes.length > 0 && (
        <figcaption class="note warn">
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </figcaption>
      )}
    </figure>
  );
}

export function LinkedLists({ lists }: { lists: LinkedList[] }): JSX.Element {
  const title = lists.length > 1 ? "Your linked lists" : "Your linked list";
  return (
    <div class="card debug-lists">
      <div class="card-head">
        <h2>{title}</h2>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section aria-label={title} tabIndex={0}>
        {lists.length === 0 && <p class="muted card-body">There is none to draw at this step.</p>}
        {lists.map((list, i) => (
          <Drawing key={i} list={list} />
        ))}
      </section>
    </div>
  );
}
