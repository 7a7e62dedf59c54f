import { lines } from "../../play/examples";
import type { Path } from "./path";

export const lru: Path = {
  title: "Eviction",
  lab: "eviction",
  stops: [
    {
      id: "access",
      title: "Access time",
      idea: "`MAXKEYS 2` leaves room for two keys, so a third pushes one out: the one unused for longest. To know which, the store stamps a key with the clock at each read or write. `WAIT` moves the clock by some milliseconds.",
      script: lines("MAXKEYS 2", "SET a 1", "WAIT 1000", "SET b 2", "WAIT 1000", "GET a", "SET c 3", "GET a"),
      setup: 4,
      reason:
        "`a` was created first, but reading it stamped it at 2 s. That left `b`, last used at 1 s, as the oldest.",
      experiment: "Delete the first `GET a`, and step through to see the next victim change.",
      mistake: "read-no-touch",
    },
    {
      id: "check",
      title: "The eviction check",
      idea: "The store checks for room at one moment: just before it creates a key. If it holds as many keys as the limit allows, one has to go. `DBSIZE` counts the keys.",
      script: lines("MAXKEYS 2", "SET a 1", "WAIT 1000", "SET b 2", "WAIT 1000", "SET c 3", "DBSIZE"),
      setup: 4,
      reason:
        "Before `b`, the store held 1 key of 2, so `b` fitted. Before `c` it held 2 of 2, so `a` went. Testing `count > limit` at that moment would let a third key in.",
      experiment: "Create the third key with `RPUSH c x` or `INCR c`. Every command that creates a key has to check.",
      mistake: "evicts-late",
    },
    {
      id: "overwrite",
      title: "Overwriting",
      idea: "The store is full, and another `SET` arrives. This time it names a key that is there already.",
      script: lines("MAXKEYS 2", "SET a 1", "WAIT 1000", "SET b 2", "WAIT 1000", "SET b 3", "GET a"),
      setup: 4,
      reason: "An overwrite needs no new place, so it evicts nothing. It does count as a use of `b`.",
      experiment: "Overwrite `a` instead, then add `SET c 3`. Which key goes?",
      mistake: "overwrite-evicts",
    },
    {
      id: "ties",
      title: "Ties",
      idea: "This is the first script again, with no `WAIT` in it. The clock is simulated, and moves only when you move it. Work out each key's last access before you answer.",
      script: lines("MAXKEYS 2", "SET a 1", "SET b 2", "GET a", "SET c 3", "GET a"),
      setup: 3,
      reason:
        "Every stamp reads 0 s, so the read did not make `a` any newer. The lesson leaves a tie open. Mayfly evicts the key created first, and its grader accepts any of the oldest.",
      experiment: "Select `SET c 3` and choose another reading of the tie under the timeline.",
    },
    {
      id: "lowered",
      title: "A lowered limit",
      idea: "Three keys are stored when the limit drops to one. Remember at which moment the store checks for room.",
      script: lines("SET a 1", "WAIT 1000", "SET b 2", "WAIT 1000", "SET c 3", "MAXKEYS 1", "DBSIZE"),
      setup: 5,
      reason: "`MAXKEYS` evicts nothing by itself, so the store is over its limit until the next key is created.",
      experiment:
        "Add `SET d 4`. Mayfly evicts until the limit holds. Evicting just one key is a fair reading too: try both.",
    },
    {
      id: "redis",
      title: "What Redis does",
      idea: "Redis keeps no exact order. It samples a few keys and evicts the worst of those, by idle time or, as here, by how often each is used (LFU). `a` is the key unused for longest, and the only one that was ever read.",
      script: lines(
        "CONFIG SET maxmemory-policy allkeys-lfu",
        "MAXKEYS 2",
        "SET a 1",
        "GET a",
        "WAIT 1000",
        "SET b 2",
        "SET c 3",
        "GET a",
      ),
      setup: 3,
      reason:
        "LFU kept the key with the higher counter and evicted `b`. Which policy earns more hits depends on the workload, and the lab lets you race them.",
      experiment: "Change the policy to `allkeys-lru`, and then to `noeviction`.",
    },
  ],
};
