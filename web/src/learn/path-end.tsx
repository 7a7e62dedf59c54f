import { ArrowRight } from "lucide-preact";
import type { JSX } from "preact";
import { pathNames, paths } from "./paths";
import { type Place, stopsLeft } from "./progress";
import { openStarter } from "./starter";

/** Where a path leads. It shows at the last stop, and at any stop once all are done. */
export function PathEnd({ lesson, stop }: Place): JSX.Element | null {
  const { title, stops, lab } = paths[lesson];
  const left = stopsLeft(lesson);
  if (left.length > 0 && stop !== stops.at(-1)) return null;
  const nextPath = pathNames.find((name) => name !== lesson && stopsLeft(name).length > 0);
  return (
    <section class="card card-body stack path-end" aria-label="End of the path">
      <h2>{left[0] ? `This is the last stop of “${title}”` : `You have completed “${title}”`}</h2>
      {left[0] && (
        <p>
          You have {left.length === 1 ? "one stop" : `${left.length} stops`} still to do.{" "}
          <a href={`#learn/${lesson}/${left[0].id}`}>Go to “{left[0].title}”</a>.
        </p>
      )}
      <p>Now build it yourself. The starter reads the commands and prints the replies, and leaves the lesson to you.</p>
      <div class="row">
        <button type="button" class="primary" onClick={() => openStarter(lesson)}>
          Open the starter in Grade <ArrowRight />
        </button>
        <a class="button" href={`#lab/${lab}`}>
          Open the lab
        </a>
        {nextPath && (
          <a class="button" href={`#learn/${nextPath}`}>
            Another path: {paths[nextPath].title}
          </a>
        )}
      </div>
    </section>
  );
}
