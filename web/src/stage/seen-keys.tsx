import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Seen } from "../messages/playground";
import { fitToTable, NameCell } from "./keyspace";
import { useViewport } from "./viewport";

const title = "Keys seen in the program";

function TimeLeft({ ttl }: { ttl: string }): JSX.Element {
  if (ttl === "") return <span class="muted">unknown</span>;
  return ttl === "none" ? <span class="muted">no deadline</span> : <span>{ttl}</span>;
}

/** What reads found in a program's store after the selected step. */
export function SeenKeys({ seen }: { seen: Seen }): JSX.Element {
  const box = useRef<HTMLElement>(null);
  const names = fitToTable(seen.keys, useViewport(box).width);
  return (
    <div class="card keyspace seen">
      <div class="card-head">
        <h2>{title}</h2>
        {seen.observed && (
          <p class="keyspace-summary">
            {seen.keys.length < seen.count && `${seen.keys.length} of `}
            {seen.count} {seen.count === 1 ? "key" : "keys"}
          </p>
        )}
      </div>
      <section ref={box} class="keyspace-box" aria-label={title}>
        {seen.count === 0 ? (
          <p class="muted card-body">{seen.sentence}</p>
        ) : (
          <table>
            <thead>
              <tr>
                <th scope="col">Key</th>
                <th scope="col">Value</th>
                <th scope="col">Time left</th>
              </tr>
            </thead>
            <tbody>
              {seen.keys.map(({ name, value, ttl }, index) => (
                <tr key={index}>
                  <NameCell name={name} lines={names[index]} />
                  <td class="value mono" title={value}>
                    {value}
                  </td>
                  <td>
                    <TimeLeft ttl={ttl} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </section>
    </div>
  );
}
