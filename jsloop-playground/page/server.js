// How a job reaches Rust under `jsloop play`: the server starts a process for it.

/** @type {import("./api.js").Transport} */
export async function sendToServer(job, signal) {
  const response = await fetch("/job", { method: "POST", body: job, signal }).catch(() => {
    throw new Error("The server does not answer. Is `jsloop play` still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.bytes();
}
