/** For a button that a click turns into another: the second half of a double click must not press that one. */
export function singleClick(run: () => void): (event: MouseEvent) => void {
  return ({ detail }) => {
    if (detail <= 1) run();
  };
}
