import { lines } from "../../play/examples";
import type { Path } from "./path";

export const expiry: Path = {
  title: "Redis expiry",
  lab: "expiry",
  stops: [
    {
      id: "units",
      title: "Seconds and milliseconds",
      idea: "Redis keeps its clock and its deadlines in milliseconds. `SET … EX` takes seconds, and `SET … PX` milliseconds. `TTL` answers the time left in seconds, and `PTTL` in milliseconds. Here `WAIT` moves the clock on by some milliseconds.",
      script: lines("SET code 4711 EX 30", "WAIT 12500", "PTTL code"),
      setup: 1,
      reason:
        "`EX 30` put the deadline at 30,000 ms, and the clock reads 12,500. Turn seconds into milliseconds as you read the command, and everything else has one unit.",
      experiment: "Change `EX` to `PX`. `PTTL` answers `-2` for a key that is dead or missing.",
      mistake: "seconds-as-milliseconds",
    },
    {
      id: "missing",
      title: "Dead means missing",
      idea: "A dead key may still be in memory, but a command that names it must treat it as missing. `SET … NX` writes only if its key is missing, which is how a lock is taken. Ada's lock is good for 5 seconds.",
      script: lines("SET lock ada NX EX 5", "WAIT 6000", "SET lock bob NX", "GET lock"),
      setup: 1,
      reason:
        "The second `SET` found `lock` dead, removed it, and so saw it as missing. Let every command find its key through one function that checks the deadline, and none can forget to.",
      experiment: "Wait only 4000. Who holds the lock, and what does the second `SET` reply?",
      mistake: "nx-sees-dead",
    },
    {
      id: "overwrite",
      title: "Trap 1: setting again",
      idea: "The first `SET` names a deadline, and the second names none. Besides the seconds left, `TTL` has two special replies: one for a key with no deadline (`-1`), and one for a key that is dead or missing (`-2`).",
      script: lines("SET a old EX 10", "WAIT 4000", "SET a new", "TTL a"),
      setup: 2,
      reason: "`SET` replaces the whole entry, deadline and all. With no `EX` or `PX`, the key now lives for ever.",
      experiment: "Add `KEEPTTL` to the second `SET`. Then try `EX 10` in its place.",
      mistake: "keeps-old-deadline",
    },
    {
      id: "in-place",
      title: "Trap 2: changing in place",
      idea: "This counter limits the requests in a window of 10 seconds. `INCR` is a write too, but it changes the value that is there rather than replacing the entry.",
      script: lines("SET hits 1 EX 10", "WAIT 3000", "INCR hits", "TTL hits"),
      setup: 2,
      reason:
        "`INCR` leaves the deadline at 10 s, as `RPUSH` and `HSET` do. A program that builds `INCR` on its own `SET` loses the deadline, and the window never ends.",
      experiment: "Wait 11000, and end with `GET hits`. What did `INCR` count from?",
      mistake: "incr-clears-ttl",
    },
    {
      id: "leftover",
      title: "Trap 3: the same name again",
      idea: "A key with a deadline is deleted, and a list takes its name. Then the old deadline comes. `LLEN` counts a list's items, and answers 0 for a missing key.",
      script: lines("SET jobs paused EX 10", "DEL jobs", "RPUSH jobs wash dry", "WAIT 20000", "LLEN jobs"),
      setup: 1,
      reason:
        "The deadline went with the key that was deleted, and the list never had one. Programs that keep deadlines in a second map have to delete from both.",
      experiment: "Put `EXPIRE jobs 10` after the `RPUSH`. Then put `PERSIST jobs` after that.",
      mistake: "deleted-deadline-left",
    },
    {
      id: "instant",
      title: "The very instant",
      idea: "The read comes in the very millisecond of the deadline. Is the test `now >= deadline`, or `now > deadline`?",
      script: lines("SET a 1 EX 5", "WAIT 5000", "GET a"),
      setup: 1,
      reason:
        "The lesson leaves this open, and its grader accepts both. In Mayfly a key is dead at that instant. In Redis it lives through it.",
      experiment: "Choose Redis's way under the timeline. Then wait 5001, where the two agree.",
    },
  ],
};
