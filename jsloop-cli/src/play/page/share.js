// Share links: `#v1.` and then the program as JSON, deflated and in base64url.
// A link that was once made must open in every later release.

import { isProgram } from "./program.js";

/** @import { Program } from "./program.js" */

/** More than any program that the server accepts. A short link can inflate to far more. */
const MAX_BYTES = 2_000_000;

/** @param {Program} program */
export async function toFragment(program) {
  const json = new Blob([JSON.stringify(program)]).stream();
  const packed = await new Response(json.pipeThrough(new CompressionStream("deflate"))).bytes();
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return `#v1.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * @param {string} fragment
 * @returns {Promise<Program>}
 */
export async function fromFragment(fragment) {
  const [, version = "1", payload = ""] = /^#v(\d{1,9})\.(.*)$/.exec(fragment) ?? [];
  if (version !== "1") {
    throw new Error(`This link is in format ${version}, which needs a newer jsloop.`);
  }
  const program = await unpack(payload).catch(() => null);
  if (!isProgram(program)) {
    throw new Error("This link is damaged, cut short or too large. Ask for it to be sent again.");
  }
  return program;
}

/** @param {string} payload */
async function unpack(payload) {
  const binary = atob(payload.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (char) => char.charCodeAt(0))]).stream();
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new RangeError("too large");
      controller.enqueue(chunk);
    },
  });
  const json = packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded);
  return JSON.parse(await new Response(json).text());
}
