// Where a learner's code runs: a worker, in a frame with an opaque origin and a policy that allows no network.
//
// That frame sits inside sandbox.html. Put straight into the page, it would inherit the page's ban on eval;
// loaded from an address of its own, it would bypass the service worker and fail offline.
import frameScript from "./frame.js?raw";

const policy = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'unsafe-eval' 'wasm-unsafe-eval' data:",
  "worker-src data:",
].join("; ");

export interface SandboxedWorker {
  port: MessagePort;
  stop(): void;
}

export class Sandbox {
  readonly #outer = document.createElement("iframe");
  readonly #control = new MessageChannel();
  #workers = 0;

  /** Resolves once workers can start. */
  async open(): Promise<void> {
    this.#outer.src = "sandbox.html";
    this.#outer.hidden = true;
    await append(document.body, this.#outer);
    const room = this.#outer.contentDocument?.getElementById("mayfly-sandbox");
    if (!room) throw new Error("sandbox.html did not load");

    const inner = room.ownerDocument.createElement("iframe");
    inner.sandbox.add("allow-scripts");
    inner.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${policy}"><script>${frameScript}</script>`;
    await append(room, inner);
    inner.contentWindow?.postMessage(null, "*", [this.#control.port2]);
  }

  /** Starts a worker that runs `runtime`, the text of a script that calls `serve`. */
  start(runtime: string): SandboxedWorker {
    const id = this.#workers++;
    const { port1, port2 } = new MessageChannel();
    this.#control.port1.postMessage({ id, runtime }, [port2]);
    return {
      port: port1,
      stop: () => {
        port1.close();
        this.#control.port1.postMessage({ id });
      },
    };
  }

  /** Ends the frame and all its workers. */
  close(): void {
    this.#control.port1.close();
    this.#outer.remove();
  }
}

function append(parent: HTMLElement, frame: HTMLIFrameElement): Promise<unknown> {
  return new Promise((resolve) => {
    frame.addEventListener("load", resolve, { once: true });
    parent.append(frame);
  });
}
