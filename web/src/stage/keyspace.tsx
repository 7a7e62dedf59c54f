import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Session, Side } from "../engine/session";
import type { Key, Keyspace as Keys } from "../messages/playground";
import { fitNames } from "./names";
import { itemsIn, rem, useViewport } from "./viewport";

const rowHeight = 34;
const mostRows = 7.5;

const number = new Intl.NumberFormat("en").format;

function Gauge({ used, limit, unit }: { used: number; limit: number; unit: string }): JSX.Element {
  return (
    <span class="gauge">
      <span class="gauge-track" aria-hidden="true">
        <span style={{ width: `${Math.min(100, (100 * used) / limit)}%` }} />
      </span>
      {number(used)} of {number(limit)} {unit}
      {used >= limit && (used > limit ? ", over the limit" : ", full")}
    </span>
  );
}

function Summary({ keys }: { keys: Keys }): JSX.Element {
  return (
    <p class="row keyspace-summary">
      {keys.policy && <span class="badge">{keys.policy}</span>}
      {keys.activeExpire && <span class="badge">expiry cycle on</span>}
      {keys.dead > 0 && <span class="badge warn">{number(keys.dead)} dead, still stored</span>}
      {keys.maxBytes > 0 && <Gauge used={keys.bytes} limit={keys.maxBytes} unit="bytes" />}
      {keys.limit > 0 ? (
        <Gauge used={keys.count} limit={keys.limit} unit="keys" />
      ) : (
        <span>
          {number(keys.count)} {keys.count === 1 ? "key" : "keys"}
          {keys.maxBytes === 0 && ", no limit"}
        </span>
      )}
    </p>
  );
}

/** Fits the keys' names into their share of a table of some width. */
export function fitToTable(keys: { name: string }[], width: number): string[][] {
  return fitNames(keys, Math.max(8, Math.floor(width / 30)));
}

export function NameCell({ name, lines }: { name: string; lines: string[] | undefined }): JSX.Element {
  return (
    <th scope="row" class="mono" title={name}>
      {lines?.join("\n")}
    </th>
  );
}

function Row({ row, keys, name }: { row: Key; keys: Keys; name: string[] | undefined }): JSX.Element {
  const { left } = row;
  return (
    <tr class={`${row.dead ? "dead" : ""} ${row.touched ? "touched" : ""}`} aria-rowindex={row.index + 2}>
      <NameCell name={row.name} lines={name} />
      <td class="value" title={row.value}>
        {row.type !== "string" && <span class="badge">{row.type}</span>} <span class="mono">{row.value}</span>
      </td>
      <td class="left">
        {row.dead ? "dead" : left || <span class="muted">no deadline</span>}
        {row.dead && <span class="roomy"> {left}</span>}
      </td>
      <td>{row.access}</td>
      {keys.countsUses && <td>{row.frequency}</td>}
      {keys.ranked && (
        <td>{row.next ? <span class="badge victim">next</span> : row.protected ? "never" : number(row.index + 1)}</td>
      )}
    </tr>
  );
}

interface Props {
  session: Session;
  side: Side;
  keys: Keys;
  title: string;
}

/** The stored keys after the selected step. Only the rows in view are asked for and drawn. */
export function Keyspace({ session, side, keys, title }: Props): JSX.Element {
  const box = useRef<HTMLElement>(null);
  const { top, width } = useViewport(box);
  useLayoutEffect(() => session.see(side, { keys: itemsIn(top, mostRows * rowHeight, rowHeight) }));
  const names = fitToTable(keys.rows, width);
  const above = keys.rows[0]?.index ?? 0;
  const below = keys.count - above - keys.rows.length;
  return (
    <div class="card keyspace">
      <div class="card-head">
        <h2>{title}</h2>
        <Summary keys={keys} />
      </div>
      <section
        ref={box}
        class="keyspace-box"
        style={{ maxHeight: rem((mostRows + 1) * rowHeight), "--row": rem(rowHeight) }}
        aria-label={title}
        tabIndex={keys.count > 0 ? 0 : undefined}
      >
        {keys.count === 0 ? (
          <p class="muted card-body">No key is stored.</p>
        ) : (
          <table aria-rowcount={keys.count + 1}>
            <thead>
              <tr aria-rowindex={1}>
                <th scope="col">Key</th>
                <th scope="col">Value</th>
                <th scope="col">Time left</th>
                <th scope="col">Last access</th>
                {keys.countsUses && (
                  <th scope="col">
                    LFU<span class="roomy"> counter</span>
                  </th>
                )}
                {keys.ranked && (
                  <th scope="col">
                    Evict<span class="roomy">ion</span> order
                  </th>
                )}
              </tr>
            </thead>
            <tbody style={{ "--above": rem(above * rowHeight), "--below": rem(below * rowHeight) }}>
              {keys.rows.map((row, i) => (
                <Row key={row.index} row={row} keys={keys} name={names[i]} />
              ))}
            </tbody>
          </table>
        )}
      </section>
    </div>
  );
}
