import { useComputed } from "@preact/signals";
import { Link } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Editor } from "../editor/editor";
import { noProgram } from "../engine/session";
import { LessonOptions, lessonNamed, playedLessons } from "../shell/lessons";
import { share } from "../shell/share";
import { Stage } from "../stage/stage";
import { ComparisonCard } from "./comparison";
import { currentScene, openScene, playground } from "./drafts";
import { examples } from "./examples";
import { FileMenu } from "./file-menu";
import "./play.css";

const allExamples = Object.values(examples).flat();

// The menus follow these computed values, so that a keystroke does not redraw them.
function ExampleMenu(): JSX.Element {
  const title = useComputed(() => allExamples.find(({ script }) => script === playground.source.value.script)?.title);
  function open(chosen: string): void {
    const example = allExamples.find(({ title }) => title === chosen);
    if (example) openScene(example);
  }
  return (
    <label class="picker">
      Example
      <select value={title.value ?? ""} onChange={(event) => open(event.currentTarget.value)}>
        <option value="" disabled>
          Your own script
        </option>
        {Object.entries(examples).map(([group, members]) => (
          <optgroup key={group} label={group}>
            {members.map(({ title }) => (
              <option key={title}>{title}</option>
            ))}
          </optgroup>
        ))}
      </select>
    </label>
  );
}

function LessonMenu(): JSX.Element {
  const chosen = useComputed(() => playground.source.value.lesson).value;
  const inUse = useComputed(() => playground.view.value?.lesson).value;
  const choose = (lesson: string): void => playground.change({ lesson: lesson || undefined });
  return (
    <label class="picker">
      Lesson
      <select value={chosen ?? ""} onChange={(event) => choose(event.currentTarget.value)}>
        <option value="">{inUse && !chosen ? `Detected: ${inUse}` : "Detect"}</option>
        <LessonOptions chosen={chosen} among={playedLessons()} />
      </select>
    </label>
  );
}

function MistakeMenu(): JSX.Element {
  const chosen = useComputed(() => playground.source.value.mistake).value;
  const lesson = useComputed(() => playground.view.value?.lesson).value;
  const mistakes = lessonNamed(lesson, playedLessons())?.mistakes ?? [];
  const choose = (id: string): void =>
    playground.change({ mistake: id || undefined, ...noProgram }, { step: undefined });
  return (
    <label class="picker mistakes">
      Compare with
      <select value={chosen ?? ""} onChange={(event) => choose(event.currentTarget.value)}>
        <option value="">No mistake</option>
        {chosen && !mistakes.some(({ id }) => id === chosen) && <option value={chosen}>{chosen.slice(0, 40)}</option>}
        {mistakes.map(({ id, message }) => (
          <option key={id} value={id}>
            {id}: {message}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Play(): JSX.Element {
  const workbench = useRef<HTMLDivElement>(null);
  const focusEditor = (): void => workbench.current?.querySelector<HTMLElement>("[contenteditable]")?.focus();
  return (
    <div class="play">
      <h1 class="visually-hidden">Playground: see why each key lived or died</h1>
      <div class="toolbar">
        <ExampleMenu />
        <LessonMenu />
        <MistakeMenu />
        <div class="row">
          <FileMenu onNew={focusEditor} />
          <button type="button" onClick={() => share({ ...currentScene() })}>
            <Link /> <span class="roomy">Share</span>
          </button>
        </div>
      </div>
      <div class="workbench" ref={workbench}>
        <Editor session={playground} />
        <div class="stack">
          <ComparisonCard />
          <Stage session={playground} />
        </div>
      </div>
    </div>
  );
}
