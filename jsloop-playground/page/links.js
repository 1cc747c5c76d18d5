// Share links: `#v2.` and then the program as JSON, deflated and in base64url.
// A link that was once made must open in every later release.

import { readProgram } from "./program.js";

/** @import { Program } from "./program.js" */
/** @typedef {{ program: Program, name?: string }} Linked */

const LINK_VERSION = 2;
/** More than any program that can be run. A short link can inflate to far more. */
const MAX_LINK_BYTES = 2_000_000;

/** @param {string} fragment */
export const isShareLink = (fragment) => /^#v\d/.test(fragment);

/** @param {Linked} linked */
export async function toFragment({ program, name }) {
  const json = new Blob([JSON.stringify({ ...program, name })]).stream();
  const packed = await new Response(json.pipeThrough(new CompressionStream("deflate"))).bytes();
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  const payload = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `#v${LINK_VERSION}.${payload}`;
}

/** @param {string} fragment @returns {Promise<Linked>} */
export async function fromFragment(fragment) {
  const [, version = "1", payload = ""] = /^#v(\d{1,9})\.(.*)$/.exec(fragment) ?? [];
  if (Number(version) > LINK_VERSION) {
    throw new Error(`This link is in format ${version}, which needs a newer jsloop.`);
  }
  const value = await readPayload(payload).catch(() => null);
  const program = readProgram(value);
  if (!program) {
    throw new Error("This link is damaged, cut short or too large. Ask for it to be sent again.");
  }
  return { program, name: typeof value.name === "string" ? value.name.slice(0, 100) : undefined };
}

/** @param {string} base64 @param {CompressionFormat} format */
export function inflate(base64, format) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format));
}

/** @param {string} payload */
async function readPayload(payload) {
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_LINK_BYTES) throw new RangeError("too large");
      controller.enqueue(chunk);
    },
  });
  const json = inflate(payload.replaceAll("-", "+").replaceAll("_", "/"), "deflate");
  return new Response(json.pipeThrough(bounded)).json();
}
