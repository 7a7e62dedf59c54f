// For a language that the page cannot run: the learner runs a probe script, and brings back the output.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { EarlierVersions } from "../shell/earlier-versions";
import { download } from "../shell/files";
import { LessonOptions, lessonNamed, lessons } from "../shell/lessons";
import { notify } from "../shell/notices";
import { OpenButton } from "../shell/open-file";
import { maxOutput } from "./run/protocol";
import type { Session } from "./session";

export function ProbePanel({ session }: { session: Session }): JSX.Element {
  const draft = session.draft.value;
  const facts = session.facts.value ?? {};
  const lesson = draft.probeLesson ? lessonNamed(draft.probeLesson) : lessons()[0];
  const probes = (lesson && facts[lesson.id]?.probes) ?? [];
  const probe = probes.find(({ name }) => name === draft.probe) ?? probes[0];
  const fileName = lesson && probe ? `${lesson.id}-${probe.name}.in` : "probe.in";

  useEffect(() => {
    if (!session.facts.value) void session.loadFacts();
  }, [session]);

  return (
    <ol class="grade-steps">
      <li class="stack">
        <h2>Download a probe script</h2>
        <div class="row">
          <select
            aria-label="Lesson"
            value={lesson?.id ?? draft.probeLesson}
            onChange={({ currentTarget }) => session.edit({ probeLesson: currentTarget.value })}
          >
            <LessonOptions chosen={lesson?.id ?? draft.probeLesson} />
          </select>
          {probes.length > 1 && (
            <select
              aria-label="Probe"
              value={probe?.name}
              onChange={({ currentTarget }) => session.edit({ probe: currentTarget.value })}
            >
              {probes.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          )}
          {probe ? (
            <button type="button" onClick={() => download(fileName, probe.script)}>
              Download {fileName}
            </button>
          ) : (
            <button type="button" onClick={() => session.loadFacts()}>
              Load the probes
            </button>
          )}
        </div>
        {probe && (
          <p class="muted">
            {probe.needs.length > 0
              ? `Only for a program that has ${probe.needs.join(", ")}.`
              : "It uses only the lesson's own commands."}
          </p>
        )}
      </li>
      <li class="stack">
        <h2>Run your program on it</h2>
        <pre>./your-program &lt; {fileName} &gt; output.txt</pre>
        <p class="muted">
          In PowerShell, put that inside <code>cmd /c "…"</code>, which leaves the bytes as they are.
        </p>
      </li>
      <li class="stack">
        <h2>Bring back what it printed</h2>
        <EarlierVersions draft={session.kept} field="output" noun="output" />
        <textarea
          aria-label="Your program's output"
          placeholder="Paste the output here."
          rows={9}
          spellcheck={false}
          autocapitalize="off"
          value={draft.output}
          onInput={({ currentTarget }) => session.edit({ output: currentTarget.value, outputIsExact: false })}
        />
        <div class="row">
          <button
            type="button"
            class="primary"
            disabled={!probe}
            onClick={() => lesson && probe && session.diagnose(lesson, probe.script)}
          >
            Diagnose
          </button>
          <OpenButton
            maxBytes={maxOutput}
            onText={(output) => session.kept.replace({ output, outputIsExact: true })}
            onProblem={notify}
          >
            Open the output file
          </OpenButton>
        </div>
      </li>
    </ol>
  );
}
