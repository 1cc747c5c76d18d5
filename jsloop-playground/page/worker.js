// Runs in a worker, and does each job in a new instance of the WebAssembly module. So a job that
// traps spoils nothing, and its memory is given back. `src/wasm.rs` is the other side.

/**
 * The first writes are posted one by one, so that a worker that has to be ended has lost nothing.
 * A long recording would swamp the page that way, so the rest goes in batches.
 */
const SINGLE_WRITES = 2000;
const BATCH_BYTES = 1 << 16;
/** Half of the most that the module is linked to grow to. */
const NEARLY_FULL_BYTES = 512 << 20;

/** @param {MessageEvent<{ module: WebAssembly.Module, job: string, seconds: number }>} event */
onmessage = async ({ data: { module, job, seconds } }) => {
  const request = new TextEncoder().encode(job);
  const batch = new Uint8Array(BATCH_BYTES);
  let [filled, writes, panic] = [0, 0, ""];
  /** @type {(more: (Uint8Array | string)[], isLast?: boolean) => void} */
  const post = (more, isLast = false) => {
    postMessage({ parts: [batch.slice(0, filled), ...more], isLast });
    filled = 0;
  };
  /** @type {(address: number, length: number) => Uint8Array<ArrayBuffer>} */
  const bytes = (address, length) => new Uint8Array(rust.memory.buffer, address >>> 0, length);

  /** @type {Record<string, (first: number, second: number) => unknown>} */
  const page = {
    read_job: (address, length) => bytes(address, length).set(request),
    write_reply(address, length) {
      if (writes++ < SINGLE_WRITES || filled + length > BATCH_BYTES) {
        return post([bytes(address, length).slice()]);
      }
      batch.set(bytes(address, length), filled);
      filled += length;
    },
    panicked: (address, length) => (panic = new TextDecoder().decode(bytes(address, length))),
    now_ms: () => performance.now(),
    utc_offset: (unixSeconds) => -60 * new Date(unixSeconds * 1000).getTimezoneOffset(),
  };
  const env = { __rquickjs_host_now_us: () => Date.now() * 1000 };
  /** @type {any} */
  let rust;
  try {
    rust = (await WebAssembly.instantiate(module, { page, env })).exports;
    rust.answer_job(request.length, seconds);
    post([], true);
  } catch (error) {
    // Rust has no last words for an allocation that fails.
    const isFull = rust?.memory.buffer.byteLength > NEARLY_FULL_BYTES;
    const died = panic || (isFull ? "memory allocation failed" : String(error));
    post([`\0${JSON.stringify({ died })}`], true);
  }
};
