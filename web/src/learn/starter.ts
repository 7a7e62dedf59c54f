import { signal } from "@preact/signals";
import { linked } from "../shell/router";

/** The lesson whose starter Grade is to open. It is no part of the address, or Back and a reload would open it again. */
export const wantedStarter = signal<string | undefined>(undefined);

export function openStarter(lesson: string): void {
  // The starter belongs in the learner's own draft, not in a link that Grade may be showing.
  linked.value = { ...linked.value, grade: undefined };
  wantedStarter.value = lesson;
  location.hash = "#grade";
}
