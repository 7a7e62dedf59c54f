import { Fragment, type JSX } from "preact";
import type { LessonFacts } from "../../messages/grader";
import type { Report } from "../../messages/report";

type Progress = NonNullable<Report["progress"]>;

/** How far the program has got with each command. */
export function Commands({ progress, facts }: { progress: Progress; facts: LessonFacts | undefined }): JSX.Element {
  const { required = Object.keys(progress), optional = [] } = facts ?? {};
  const all = [...new Set([...required, ...optional, ...Object.keys(progress)])];
  const those = (names: string[], state: Progress[string]) => names.filter((name) => progress[name] === state);
  const groups = [
    { label: "Works", tone: "good", names: those(all, "works") },
    { label: "Wrong", tone: "bad", names: those(all, "wrong") },
    { label: "Untested", tone: "muted", names: those(all, "untested") },
    { label: "Missing", tone: "warn", names: those(required, "missing") },
    { label: "Optional, not yet", tone: "muted", names: those(optional, "missing") },
  ];
  return (
    <dl class="card-body grade-progress">
      {groups.map(
        ({ label, tone, names }) =>
          names.length > 0 && (
            <Fragment key={label}>
              <dt>{label}</dt>
              <dd class="grade-commands">
                {names.map((name) => (
                  <Fragment key={name}>
                    <code class={`reply ${tone}`}>{name}</code>{" "}
                  </Fragment>
                ))}
              </dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}
