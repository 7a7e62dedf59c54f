// The script of the sandboxed frame. It starts a worker for each request of the page.
// A learner's code runs only in those workers, which cannot navigate, open windows or use WebRTC.

// A frame with an opaque origin can start a module worker from a data: address only. The runtime comes as text, since
// there WebKit imports no Blob, and would spell out a data: address in each frame of each error's stack.
const loader = `onmessage = ({ data: runtime, ports: [port] }) => {
  onmessage = null;
  globalThis.mayflyPort = port;
  try {
    new Function('"use strict";' + runtime)();
  } catch (error) {
    port.postMessage({ type: "broken", message: String(error) });
  }
}`;

/** @type {Map<number, Worker>} */
const workers = new Map();

addEventListener(
  "message",
  ({ ports: [control] }) => {
    control.onmessage = ({ data: { id, runtime }, ports }) => {
      if (!runtime) {
        workers.get(id)?.terminate();
        workers.delete(id);
        return;
      }
      const worker = new Worker(`data:text/javascript,${encodeURIComponent(loader)}`, { type: "module" });
      worker.postMessage(runtime, [...ports]);
      workers.set(id, worker);
    };
  },
  { once: true },
);
