import { Check } from "lucide-preact";
import type { JSX } from "preact";
import { pathNames, paths } from "./paths";
import { type Place, stopsLeft } from "./progress";

/** The paths, and the stops of the one in use. */
export function Trail({ lesson, stop }: Place): JSX.Element {
  const left = stopsLeft(lesson);
  return (
    <nav class="trail" aria-label="Guided paths">
      <div class="trail-paths">
        {pathNames.map((name) => (
          <a key={name} href={`#learn/${name}`} aria-current={name === lesson}>
            {paths[name].title}
            {stopsLeft(name).length === 0 && <Check role="img" aria-label="(complete)" />}
          </a>
        ))}
      </div>
      <ol>
        {paths[lesson].stops.map((each, i) => {
          const { id, title } = each;
          const done = !left.includes(each);
          const label = `${i + 1}. ${title}${done ? " (done)" : ""}`;
          return (
            <li key={id}>
              <a
                href={`#learn/${lesson}/${id}`}
                class={done ? "done" : ""}
                aria-current={id === stop.id && "step"}
                aria-label={label}
                title={label}
              >
                {done ? <Check /> : i + 1}
              </a>
            </li>
          );
        })}
      </ol>
    </nav>
  );
}
