// The messages under the page's header.
import { signal } from "@preact/signals";

export interface Notice {
  message: string;
  action?: { label: string; run(): void };
}

/** Why the last thing that the user did failed. */
export const problem = signal<Notice | undefined>(undefined);
/** What stays true whatever the user does next, as that storage is full. */
export const announcements = signal<Notice[]>([]);

/** Reports a failure, until the user does something else. */
export function notify(message: string): void {
  problem.value = { message };
}

/** Shows a notice until it is withdrawn. */
export function announce(notice: Notice): void {
  announcements.value = [...announcements.peek().filter(({ message }) => message !== notice.message), notice];
}

export function withdraw(notice: Notice): void {
  if (problem.peek() === notice) problem.value = undefined;
  if (announcements.peek().includes(notice)) announcements.value = announcements.peek().filter((n) => n !== notice);
}

/** Clears the problem as the user's next action starts, so that no success has to remember to. */
export function startNotices(): void {
  function clear({ type, target }: Event): void {
    const isIdleClick = type === "click" && !(target instanceof Element && target.closest("a, button"));
    if (!isIdleClick) problem.value = undefined;
  }
  for (const type of ["click", "change", "beforeinput", "paste", "hashchange"]) {
    addEventListener(type, clear, { capture: true });
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
