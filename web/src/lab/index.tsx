import { effect, untracked } from "@preact/signals";
import { type JSX, render } from "preact";
import { useRef } from "preact/hooks";
import { download } from "../shell/files";
import { KeptDraft } from "../shell/kept-draft";
import { notify } from "../shell/notices";
import { amendEntry, path, view } from "../shell/router";
import type { Host, Mount } from "../shell/view";
import {
  type Experiment,
  experiments,
  type Finished,
  guessed,
  isAnotherText,
  isSame,
  type Spec,
  specForm,
} from "./model";
import { wasOpened } from "./opened-files";
import { Results } from "./results";
import { Session } from "./session";
import { Settings } from "./settings";
import "./lab.css";

interface Props {
  host: Host;
  session: Session;
  draft: KeptDraft<Spec>;
  change(part: Partial<Spec>, typing?: boolean): void;
}

const disclosure =
  "Of your trace, this link holds the keys and, if it ran by its own clock, the commands and times. " +
  "Values and all else are left out.";

function Progress({ session, onCancel }: { session: Session; onCancel(): void }): JSX.Element | null {
  const fraction = session.progress.value;
  if (fraction === undefined) return null;
  return (
    <>
      <progress value={fraction} aria-label="Progress" />
      <button type="button" onClick={onCancel}>
        Cancel
      </button>
    </>
  );
}

function Status({ session, current }: { session: Session; current: boolean }): JSX.Element {
  const idle = current ? session.shown.value?.result.summary : "These settings have not been run. Press Run.";
  return <p role="status">{session.progress.value === undefined ? idle : "Running…"}</p>;
}

function ResultsCard({ host, session, draft }: Props): JSX.Element {
  const failed = session.problem.value;
  // Settings that failed have no result to show, share or save.
  const problem = isSame(failed?.spec, draft.current.value) ? failed?.message : undefined;
  const shown = problem ? undefined : session.shown.value;
  const current = isSame(shown?.spec, draft.current.value);
  // Pressing a button ends the edit of a number, which starts a run. So they wait for it, and are never disabled.
  const withResult = (act: (finished: Finished) => void) => async (): Promise<void> => {
    const finished = await session.resultOf(draft.current.peek());
    if (finished) act(finished);
  };
  const share = ({ shared }: Finished): void => host.share(shared, shared.text && disclosure);
  const save = ({ spec, csv }: Finished): void => download(`mayfly-${spec.experiment}-${spec.workload}.csv`, csv);
  return (
    <section class="card" aria-label="Results">
      {!problem && (
        <div class="card-head lab-head">
          <Status session={session} current={current} />
          <div class="row">
            <button type="button" onClick={withResult(share)}>
              Share
            </button>
            <button type="button" onClick={withResult(save)}>
              Save CSV
            </button>
          </div>
        </div>
      )}
      <div class="card-body stack lab-results" data-stale={!current}>
        <div role="alert">{problem && <p class="note bad">{problem}</p>}</div>
        <div aria-live="polite">
          {shown?.result.notes && <p class="note lab-notes">{shown.result.notes.join(" ")}</p>}
        </div>
        {shown && <Results result={shown.result} experiment={shown.spec.experiment} />}
      </div>
    </section>
  );
}

function Lab(props: Props): JSX.Element {
  const { host, session, draft, change } = props;
  const spec = draft.current;
  const runButton = useRef<HTMLButtonElement>(null);
  function cancel(): void {
    session.stop();
    runButton.current?.focus();
  }
  function submit(event: Event): void {
    event.preventDefault();
    change({});
  }
  return (
    <div class="lab">
      <header>
        <h1>Lab</h1>
        <p class="muted">Run the engine on thousands of requests, and see what production stores trade for what.</p>
      </header>
      <fieldset class="lab-experiments">
        <legend class="visually-hidden">Experiment</legend>
        {Object.entries(experiments).map(([name, { label, question }]) => (
          <label key={name} class="card">
            <input
              type="radio"
              name="lab-experiment"
              checked={name === spec.value.experiment}
              onChange={() => change({ experiment: name as Experiment })}
            />
            <strong>{label}</strong>
            <span class="muted">{question}</span>
          </label>
        ))}
      </fieldset>
      <form class="card card-body stack" aria-label="Settings" noValidate onSubmit={submit}>
        {session.menu.value && (
          <Settings
            menu={session.menu.value}
            spec={spec.value}
            change={change}
            draft={draft}
            columns={session.columns.value}
            unused={session.shown.value?.result.unused ?? []}
            playgroundScript={host.playgroundScript}
          />
        )}
        <div class="lab-run">
          <button type="submit" class="primary" ref={runButton}>
            Run
          </button>
          <Progress session={session} onCancel={cancel} />
        </div>
      </form>
      <ResultsCard {...props} />
    </div>
  );
}

export const mount: Mount = (root, host) => {
  const draft = new KeptDraft(host, specForm);
  if (draft.damaged && host.fromLink) notify("This link's lab settings are damaged, so the usual ones are shown.");
  const spec = draft.current;
  if (wasOpened(spec.peek().text)) draft.addStock(spec.peek().text);
  const session = new Session();

  function change(part: Partial<Spec>, typing = false): void {
    const isFresh = part.text !== undefined && isAnotherText(spec.peek().text, part.text);
    if (isFresh) session.columns.value = [];
    draft.edit(isFresh ? { ...guessed, ...part } : part);
    if (!typing) void session.run(spec.value);
  }

  // "#lab/expiry" picks an experiment once: a reload then brings back the draft.
  const stopFollowing = effect(() => {
    const experiment = path.value;
    if (view.value !== "lab" || !Object.hasOwn(experiments, experiment)) return;
    path.value = "";
    amendEntry("#lab");
    untracked(() => change({ experiment: experiment as Experiment }));
  });
  if (session.progress.peek() === undefined) void session.run(spec.value);

  render(<Lab host={host} session={session} draft={draft} change={change} />, root);
  return () => {
    stopFollowing();
    session.stop();
    render(null, root);
  };
};
