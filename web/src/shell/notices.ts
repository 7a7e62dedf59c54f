import { signal } from "@preact/signals";

export interface Notice {
  message: string;
  action?: { label: string; run(): void };
}

/** The message under the page's header. */
export const notice = signal<Notice | undefined>(undefined);

export function notify(message: string, action?: Notice["action"]): void {
  notice.value = { message, action };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
