import { lines } from "../../play/examples";
import type { Path } from "./path";

export const ttl: Path = {
  title: "Expiry",
  lab: "expiry",
  stops: [
    {
      id: "deadline",
      title: "A deadline, not a countdown",
      idea: "`PUT a 1 30` stores a key that lives for 30 seconds. The store could count every key down as time passes, but then each tick would visit them all. It writes down one number instead: the instant at which the key dies. `NOW` sets the clock, and `TTL` asks how many seconds are left.",
      script: lines("NOW 100", "PUT a 1 30", "NOW 112", "TTL a"),
      setup: 2,
      reason:
        "The deadline was fixed at the write: 100 + 30 = 130. `TTL` takes the clock from it, and 130 − 112 is 18. The key itself never changed.",
      experiment: "Change `NOW 112` to `NOW 129`, then to `NOW 130`. At which instant does the key die?",
      mistake: "ttl-never-counts-down",
    },
    {
      id: "lazy",
      title: "Lazy expiry",
      idea: "Moving the clock visits no key, so nothing happens at a deadline. The key is dead, and still takes up memory: the timeline hatches that stretch. A read checks the deadline first, and clears away a dead key that it finds.",
      script: lines("PUT a 1 5", "PUT b 2 5", "NOW 10", "GET a"),
      setup: 2,
      reason:
        "`GET` found `a` dead, removed it and answered as if it had never been there. Look at the keyspace: `b` is just as dead, and still stored, because nobody has asked for it.",
      experiment: "Add `GET b` and watch the keyspace empty. What would become of a key that is never read again?",
    },
    {
      id: "active",
      title: "Active expiry",
      idea: "Lazy expiry alone leaks: a dead key that nobody reads stays for ever. So a store also goes looking. `EXPIRE-COUNT` is such a sweep. It removes every dead key and answers how many that was.",
      script: lines("PUT a 1 5", "PUT b 2 8", "PUT c 3 60", "NOW 10", "EXPIRE-COUNT"),
      setup: 3,
      reason:
        "`a` and `b` were past their deadlines, and the sweep freed both without any read. `c` has 50 seconds to go.",
      experiment: "Sweep a second time. Then move the clock to 60 and sweep once more.",
      mistake: "sweep-removes-live",
    },
    {
      id: "overwrite",
      title: "Trap 1: writing again",
      idea: "A second `PUT` replaces the value. The first one here set a deadline, and the second names none. Does the old deadline still count?",
      script: lines("PUT a old 10", "NOW 4", "PUT a new", "NOW 50", "GET a"),
      setup: 2,
      reason:
        "A `PUT` replaces the whole entry, deadline and all. With no ttl given, the key now lives for ever. Programs that keep deadlines in a second map often forget to clear that one.",
      experiment: "Give the second `PUT` a ttl of 10. Does the key die at 10, at 14 or at 20?",
      mistake: "keeps-old-deadline",
    },
    {
      id: "no-ttl",
      title: "Trap 2: dead, or no deadline?",
      idea: "Neither of these keys has any seconds to report: one has run out, and the other never had a deadline. A caller needs to tell them apart.",
      script: lines("PUT lasting 1", "PUT brief 2 5", "NOW 9", "TTL lasting", "TTL brief"),
      setup: 2,
      reason:
        "`-1` means alive with no deadline. A dead key looks exactly like a missing one, whether or not it is still stored.",
      experiment: "Change the clock to 6. The deadline minus the clock is now −1. Why must that not be the reply?",
      mistake: "expired-as-no-ttl",
    },
    {
      id: "accounting",
      title: "Trap 3: who removed it?",
      idea: "Three keys die together. A read comes by, and then the sweep. Follow each key to its end before you answer.",
      script: lines("PUT a 1 5", "PUT b 2 5", "PUT c 3 5", "NOW 10", "GET a", "EXPIRE-COUNT"),
      setup: 3,
      reason:
        "Three keys expired, but `GET` had removed `a` already. A sweep counts only the keys that it removes itself.",
      experiment: "Put `LIST` in the place of `GET a`. What is left for the sweep?",
      mistake: "sweep-counts-lazy",
    },
    {
      id: "redis",
      title: "What Redis does",
      idea: "A full sweep of millions of keys would stall a server. Redis takes small bites instead: ten times a second it looks at 20 keys that have a deadline and removes the dead ones. The first line switches that cycle on.",
      script: lines("CONFIG SET active-expire yes", "PUT a 1 2", "PUT b 2 4", "NOW 6", "EXPIRE-COUNT"),
      setup: 3,
      reason:
        "The cycle ran while the clock moved, and with so few keys it found each one as it died. With many keys it misses some. The lab shows how many, and what finding them costs.",
      experiment: "Change `yes` to `no` and see the hatched stretches come back.",
    },
  ],
};
