import { wantedStarter } from "../learn/starter";
import type { Session } from "./session";
import { starterOf } from "./starters";

/** Opens each starter that Learn asks for, until the returned function is called. The learner's code is set aside. */
export function followWantedStarter(session: Session): () => void {
  return wantedStarter.subscribe((lesson) => {
    if (!lesson || session.host.fromLink) return;
    wantedStarter.value = undefined;
    const language = session.draft.peek().language === "javascript" ? "javascript" : "python";
    const source = starterOf(lesson, language);
    if (source) session.kept.replace({ source, language, lesson });
  });
}
