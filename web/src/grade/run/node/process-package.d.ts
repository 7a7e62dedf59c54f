/** The stand-in for `process` that the stream, util and assert packages share. */
declare module "process/browser.js" {
  const process: object;
  export default process;
}
