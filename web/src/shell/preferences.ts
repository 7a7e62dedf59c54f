import { type Signal, signal } from "@preact/signals";
import { load, store } from "./storage";

/** One of some choices, the first by default, that is kept across visits. */
function preference<const Choice>(name: string, choices: readonly [Choice, ...Choice[]]): Signal<Choice> {
  let kept = choices.find((choice) => choice === load(name)) ?? choices[0];
  const chosen = signal(kept);
  chosen.subscribe((choice) => {
    if (choice !== kept) store(name, choice);
    kept = choice;
  });
  return chosen;
}

export const replyForm = preference("replies", ["value", "wire"]);
export const theme = preference("theme", ["system", "light", "dark"]);
