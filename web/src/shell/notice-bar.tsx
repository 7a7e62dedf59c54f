import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { announcements, problem, withdraw } from "./notices";

export function NoticeBar(): JSX.Element {
  const bar = useRef<HTMLDivElement>(null);
  const failed = problem.value;
  // On a phone, the control that failed may be a screen further down.
  useEffect(() => void (failed && bar.current?.scrollIntoView({ block: "nearest" })), [failed]);
  return (
    <div role="alert" ref={bar}>
      {announcements.value.concat(failed ?? []).map((notice) => (
        <p key={notice.message} class="notice note warn row">
          <span>{notice.message}</span>
          {notice.action && (
            <button type="button" onClick={notice.action.run}>
              {notice.action.label}
            </button>
          )}
          <button type="button" class="quiet" onClick={() => withdraw(notice)}>
            Dismiss
          </button>
        </p>
      ))}
    </div>
  );
}
