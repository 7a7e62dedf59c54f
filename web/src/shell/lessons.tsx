import type { JSX } from "preact";
import type { Lesson } from "./view";

export const lessons: Record<Lesson, string> = { ttl: "Expiry (ttl)", lru: "Eviction (lru)" };

export function LessonOptions(): JSX.Element {
  return (
    <>
      {Object.entries(lessons).map(([lesson, title]) => (
        <option key={lesson} value={lesson}>
          {title}
        </option>
      ))}
    </>
  );
}
