import { effect } from "@preact/signals";
import { reference } from "../engine/client";
import { announce } from "../shell/notices";
import { view } from "../shell/router";

function offerUpdate(waiting: ServiceWorker): void {
  function run(): void {
    // Another tab may have switched to the new version already.
    if (waiting.state !== "installed") {
      location.reload();
      return;
    }
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    waiting.postMessage("take over");
  }
  announce({ message: "A new version of Mayfly is ready. Your drafts are kept.", action: { label: "Reload", run } });
}

async function register(): Promise<void> {
  const registration = await navigator.serviceWorker.register("./sw.js");
  const check = (): void => {
    if (registration.waiting && registration.active) offerUpdate(registration.waiting);
  };
  const watch = (): void => registration.installing?.addEventListener("statechange", check);
  registration.addEventListener("updatefound", watch);
  watch();
  check();
}

/** Stores the site for use offline. That waits for the engine, so as not to slow the first answer. */
export function offerOffline(): void {
  if (!import.meta.env.PROD || !("serviceWorker" in navigator)) return;
  let registered = false;
  effect(() => {
    if (registered || !(reference.value || view.value === "grade" || view.value === "lab")) return;
    registered = true;
    // A browser may refuse, as in a private window. The site then works online only.
    register().catch((error) => console.warn("Mayfly will not work offline:", error));
  });
}
