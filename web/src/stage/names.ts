// Fits the names of keys into a narrow column, so that no two read the same.

const mostLines = 2;
const wideLetter = /[\u1100-\u115f\u2e80-\uffff]/;

function cutMiddle(letters: string[], room: number): string[] {
  const tail = Math.floor((room - 1) / 2);
  return [...letters.slice(0, room - 1 - tail), "…", ...letters.slice(letters.length - tail)];
}

/** Keeps the letters around the place where a name parts from the others. */
function cutToDifference(letters: string[], others: string[][], room: number): string[] {
  const parting = Math.max(...others.map((other) => letters.findIndex((letter, i) => letter !== other[i])));
  const start = Math.max(0, parting - Math.floor(room / 3));
  const end = start + room - 2;
  return [...(start > 0 ? ["…"] : []), ...letters.slice(start, end), ...(end < letters.length ? ["…"] : [])];
}

/** Breaks after a separator, as in "user:1001:" and "name", if the rest then fits. */
function wrap(letters: string[], width: number): string[] {
  if (letters.length <= width) return [letters.join("")];
  const afterSeparator = letters.slice(0, width).findLastIndex((letter) => /[:/._-]/.test(letter)) + 1;
  const end = letters.length - afterSeparator <= width ? afterSeparator : width;
  return [letters.slice(0, end).join(""), letters.slice(end).join("")];
}

/** Returns one or two lines of at most `width` letters for each key. */
export function fitNames(keys: { name: string }[], width: number): string[][] {
  const names = keys.map(({ name }) => {
    const letters = Array.from(name);
    const perLine = Math.max(2, wideLetter.test(name) && letters.length * 2 > width ? Math.floor(width / 2) : width);
    const room = perLine * mostLines;
    return { letters, perLine, room, shown: letters.length > room ? cutMiddle(letters, room) : letters };
  });
  type Name = (typeof names)[number];

  /** Gives another form to each name that reads like another. */
  function tellApart(recut: (name: Name, twins: Name[]) => string[]): void {
    const read = names.map(({ shown }) => shown.join(""));
    names.forEach((name, i) => {
      const twins = names.filter((_, other) => other !== i && read[other] === read[i]);
      if (twins.length > 0) name.shown = recut(name, twins);
    });
  }
  tellApart(({ letters, room }, twins) =>
    cutToDifference(
      letters,
      twins.map((twin) => twin.letters),
      room,
    ),
  );
  // Some names differ in more places than fit, or only where the engine has cut them.
  tellApart((name) => {
    const number = Array.from(` #${names.indexOf(name) + 1}`);
    return [...name.shown.slice(0, Math.max(0, name.room - number.length - 1)), "…", ...number];
  });
  return names.map(({ shown, perLine }) => wrap(shown, perLine));
}
