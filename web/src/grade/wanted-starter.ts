import { wantedStarter } from "../learn/starter";
import { setAside } from "../shell/earlier";
import type { Session } from "./session";
import { allStarters } from "./starters";

/** Opens each starter that Learn asks for, until the returned function is called. The learner's code is set aside. */
export function followWantedStarter(session: Session): () => void {
  return wantedStarter.subscribe((lesson) => {
    if (!lesson || session.host.fromLink) return;
    wantedStarter.value = undefined;
    const before = session.draft.peek();
    // `replace` would let go of an opened file's text, and here the learner does not see what is being replaced.
    if (before.source.trim() !== "" && !allStarters.includes(before.source)) {
      const fields = { language: before.language, lesson: before.lesson, origin: before.origin };
      setAside(`${session.host.name}.source`, { text: before.source, cause: "replaced", at: Date.now(), fields });
    }
    session.beginFromStarter(lesson, before.language === "other" ? "python" : before.language);
  });
}
