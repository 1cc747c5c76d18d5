// How a job reaches Rust in `playground.html`: as WebAssembly, in a worker that can be ended
// whatever the program does. `worker.js` is the other side.

import { inflate } from "./links.js";

/** A job stops itself after this long. */
const JOB_SECONDS = 3;
/** The engine cannot look at the clock inside some built-ins. Then its worker is ended. */
const PATIENCE_MS = 2 * JOB_SECONDS * 1000;
const MAX_IDLE_WORKERS = 2;

/** @param {string} packed The module, gzipped and in base64. @param {string} script `worker.js`. */
export function workerTransport(packed, script) {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const headers = { "Content-Type": "application/wasm" };
  const compiled = WebAssembly.compileStreaming(new Response(inflate(packed, "gzip"), { headers }));
  /** Started ahead, so that Run does not wait for one. */
  const idle = [new Worker(url)];

  /** @type {import("./api.js").Transport} */
  return async (job, signal) => {
    const module = await compiled;
    signal?.throwIfAborted();
    const worker = idle.shift() ?? new Worker(url);
    if (!idle.length) idle.push(new Worker(url));
    /** @type {(Uint8Array | string)[]} */
    const parts = [];
    const { promise: isFree, resolve: finish } = Promise.withResolvers();
    const abandon = () => finish(false);
    const timer = setTimeout(() => {
      parts.push(`\0${JSON.stringify({ died: "time" })}`);
      abandon();
    }, PATIENCE_MS);
    signal?.addEventListener("abort", abandon);
    worker.onmessage = ({ data }) => {
      parts.push(...data.parts);
      if (data.isLast) finish(true);
    };
    worker.onerror = () => {
      parts.push(`\0${JSON.stringify({ refused: "This browser would not start a worker." })}`);
      abandon();
    };
    worker.postMessage({ module, job, seconds: JOB_SECONDS });

    if ((await isFree) && idle.length < MAX_IDLE_WORKERS) idle.unshift(worker);
    else worker.terminate();
    clearTimeout(timer);
    signal?.removeEventListener("abort", abandon);
    signal?.throwIfAborted();
    return joined(parts);
  };
}

/** A `Blob` would do this too, but by way of another process. @param {(Uint8Array | string)[]} parts */
function joined(parts) {
  const pieces = parts.map((part) =>
    typeof part === "string" ? new TextEncoder().encode(part) : part,
  );
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let filled = 0;
  for (const piece of pieces) {
    whole.set(piece, filled);
    filled += piece.length;
  }
  return whole;
}
