// A key-value store whose keys can expire.
const fs = require("node:fs");

/** @type {Map<string, string>} */
const values = new Map();
/** @type {Map<string, number>} */
const deadlines = new Map();
let now = 0;

/** @param {string} key */
function isDead(key) {
  return deadlines.has(key) && now >= deadlines.get(key);
}

/** @param {string} key */
function remove(key) {
  values.delete(key);
  deadlines.delete(key);
}

function sweep() {
  const dead = [...values.keys()].filter(isDead);
  dead.forEach(remove);
  return dead.length;
}

for (const line of fs.readFileSync(0, "utf8").split("\n")) {
  const [name, ...args] = line.trim().split(/\s+/);
  if (name === "") continue;
  const command = name.toUpperCase();
  const key = args[0];

  if (command === "NOW") {
    now = Number(args[0]);
    console.log("OK");
  } else if (command === "PUT") {
    values.set(key, args[1]);
    if (args.length > 2) {
      deadlines.set(key, now + Number(args[2]));
    }
    console.log("OK");
  } else if (command === "GET") {
    if (isDead(key)) remove(key);
    console.log(values.get(key) ?? "<nil>");
  } else if (command === "TTL") {
    if (!values.has(key) || isDead(key)) console.log("<nil>");
    else if (!deadlines.has(key)) console.log("-1");
    else console.log(`${deadlines.get(key) - now}`);
  } else if (command === "LIST") {
    sweep();
    for (const live of [...values.keys()].sort()) {
      console.log(`${live}=${values.get(live)}`);
    }
  } else if (command === "EXPIRE-COUNT") {
    console.log(`${sweep()}`);
  } else {
    console.log(`ERR unknown command '${command}'`);
  }
}
