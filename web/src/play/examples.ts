import type { Scene } from "../shell/view";

export interface Example extends Scene {
  title: string;
}

/** Joins the lines of a script. */
export function lines(...all: string[]): string {
  return `${all.join("\n")}\n`;
}

export const firstExample: Example = {
  title: "Lazy expiry",
  step: 5,
  script: lines(
    "# PUT key value [seconds to live]",
    "PUT cart tea 5",
    "PUT code x7 8",
    "PUT name ada",
    "GET cart",
    "",
    "# Time passes. Two keys die.",
    "NOW 10",
    "GET name",
    "",
    "# A read removes one of them.",
    "GET cart",
    "",
    "# A sweep removes the other.",
    "EXPIRE-COUNT",
    "LIST",
  ),
};

export const examples: Record<string, Example[]> = {
  Lessons: [
    firstExample,
    {
      title: "LRU eviction",
      script: lines(
        "MAXKEYS 3",
        "SET a 1",
        "SET b 2",
        "WAIT 1000",
        "SET c 3",
        "",
        "# Reading a leaves b the oldest.",
        "GET a",
        "WAIT 1000",
        "SET d 4",
        "GET b",
        "INFO memory",
      ),
      step: 8,
    },
    {
      title: "Expiry meets eviction",
      script: lines(
        "MAXKEYS 2",
        "SET old 1",
        "WAIT 1000",
        "SET brief 2 EX 2",
        "WAIT 3000",
        "",
        "# A dead key gives way first.",
        "SET new 3",
        "GET old",
      ),
      step: 6,
    },
    {
      title: "Lists, hashes and RESP",
      script: lines(
        "RPUSH jobs wash dry",
        'HSET user name "Ada L"',
        "LRANGE jobs 0 -1",
        "GET jobs",
        "",
        "*2",
        "$4",
        "LPOP",
        "$4",
        "jobs",
      ),
    },
  ],
  "The grader's named checks": [
    {
      title: "ttl-overwrite",
      script: lines(
        "NOW 10",
        "PUT a 1 5",
        "NOW 12",
        "",
        "# No ttl: the deadline is cleared.",
        "PUT a 2",
        "NOW 30",
        "GET a",
        "TTL a",
      ),
      step: 4,
    },
    {
      title: "expired-vs-no-ttl",
      script: lines(
        "NOW 10",
        "PUT brief 1 5",
        "PUT lasting 2",
        "NOW 20",
        "",
        "# Three keys, two answers.",
        "TTL lasting",
        "TTL brief",
        "TTL missing",
      ),
      step: 6,
    },
    {
      title: "sweep-accounting",
      script: lines(
        "PUT a 1 5",
        "PUT b 2 5",
        "PUT c 3 5",
        "NOW 10",
        "GET a",
        "",
        "# A sweep counts only its own work.",
        "EXPIRE-COUNT",
        "EXPIRE-COUNT",
      ),
      step: 6,
    },
    {
      title: "eviction-off-by-one",
      script: lines(
        "MAXKEYS 2",
        "SET a 1",
        "WAIT 1000",
        "",
        "# The second key fits.",
        "SET b 2",
        "DBSIZE",
        "WAIT 1000",
        "",
        "# The third does not.",
        "SET c 3",
        "DBSIZE",
      ),
      step: 7,
    },
  ],
  "What Redis does": [
    {
      title: "The sampled expiry cycle",
      script: lines(
        "CONFIG SET active-expire yes",
        "SET a 1 PX 150",
        "SET b 2 PX 420",
        "SET c 3 EX 60",
        "WAIT 300",
        "WAIT 300",
        "INFO stats",
      ),
      step: 5,
    },
    {
      title: "LFU keeps the popular key",
      script: lines(
        "CONFIG SET maxmemory-policy allkeys-lfu",
        "MAXKEYS 2",
        "SET hot 1",
        "GET hot",
        "WAIT 1000",
        "SET once 2",
        "WAIT 1000",
        "SET new 3",
      ),
    },
    {
      title: "A limit in bytes",
      script: lines(
        "CONFIG SET maxmemory 200",
        "SET a 1",
        "WAIT 1000",
        "SET b 2",
        "SET c 3",
        "CONFIG SET maxmemory-policy noeviction",
        "SET d 4",
      ),
    },
  ],
};
