// The lessons, as Go lists them. There are none until the engine has started.
import type { JSX } from "preact";
import { reference } from "../engine/client";
import type { Lesson } from "../messages/playground";

/** The lessons whose scripts the playground runs. */
export function playedLessons(): Lesson[] {
  return reference.value?.lessons ?? [];
}

/** The lessons on which the page grades a program. */
export function lessons(): Lesson[] {
  return playedLessons().filter(({ graded }) => graded);
}

export function lessonNamed(id: string | undefined, among = lessons()): Lesson | undefined {
  return among.find((lesson) => lesson.id === id);
}

export function labelOf({ id, title }: Lesson): string {
  return `${title} (${id})`;
}

/** The options of a menu. A link or a draft may have chosen a lesson that this version lacks, and keeps it. */
export function LessonOptions({
  chosen,
  among = lessons(),
}: {
  chosen: string | undefined;
  among?: Lesson[];
}): JSX.Element {
  const options = among.map((lesson) => ({ id: lesson.id, label: labelOf(lesson) }));
  if (chosen && !lessonNamed(chosen, among)) options.push({ id: chosen, label: chosen.slice(0, 40) });
  return (
    <>
      {options.map(({ id, label }) => (
        <option key={id} value={id} selected={id === chosen}>
          {label}
        </option>
      ))}
    </>
  );
}
