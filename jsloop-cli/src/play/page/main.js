// The playground: which program is open, and what happens when it changes.

import { h } from "/stepper/dom.js";
import * as api from "./api.js";
import { Clicks } from "./clicks.js";
import { draftOf, keepDraft, recall, remember } from "./drafts.js";
import { Menu, SHARED } from "./menu.js";
import { DEFAULT_ROUTES, RoutesPanel } from "./routes.js";
import { Session } from "./session.js";
import { fromFragment, toFragment } from "./share.js";
import { SourcePane } from "./source.js";
import { Toolbar } from "./toolbar.js";
import { TwinPanel } from "./twin.js";

/** @import { Program } from "./program.js" */

const STARTER = `console.log("script");
setTimeout(() => console.log("timeout"), 0);
Promise.resolve().then(() => console.log("promise"));
`;

const menu = new Menu(await api.lessons(), choose);
const toolbar = new Toolbar(menu.element, { host: changed, share, download });
const source = new SourcePane({ run: play, guess, edit: edited, reset });
const routes = new RoutesPanel(edited);
const clicks = new Clicks(changed);
const twin = new TwinPanel();
const session = new Session(source);
const { stepper, tabs } = session;

/** The program of the link that was opened, until it is edited. @type {Program | null} */
let linked = null;

/** @returns {Program} */
function program() {
  const { text } = source.editor;
  return { source: text, host: toolbar.host, routes: routes.routes, clicks: clicks.times };
}

/** The open entry of the menu as it was before any edit. @returns {Program} */
function original() {
  const { lesson } = menu;
  const rustOnly = "// This lesson is about Rust itself, and has no JavaScript.\n";
  const text = lesson ? (lesson.javascript ?? rustOnly) : STARTER;
  const { host = "node", clicks: times = [] } = lesson ?? {};
  return { source: text, host, routes: DEFAULT_ROUTES, clicks: times };
}

/** @param {string} entry */
function open(entry) {
  menu.entry = entry;
  const draft = (entry === SHARED && linked) || draftOf(menu.entry);
  const opened = draft ?? original();
  if (!linked || entry !== SHARED) remember("entry", menu.entry);
  source.editor.text = opened.source;
  source.reset.hidden = !(draft && menu.lesson);
  toolbar.host = opened.host;
  routes.load(opened.routes);
  clicks.load(opened.clicks);
  twin.load(menu.lesson);
  if (draft || !menu.lesson || menu.lesson.playable) return run();

  drop();
  tabs.open("rust");
  const command = `cargo run --example ${menu.lesson.name}`;
  stepper.narration.say("rust", `This lesson needs more than the sandbox has. Run \`${command}\`.`);
}

function drop() {
  toolbar.download.disabled = true;
  session.forget(toolbar.host);
}

async function run() {
  toolbar.download.disabled = true;
  const shown = await session.run(program());
  toolbar.download.disabled = session.id === undefined;
  return shown;
}

async function play() {
  if (tabs.current !== "guess") tabs.open("loop");
  if ((await run()) && tabs.current === "loop") stepper.controls.toggle();
}

function guess() {
  tabs.open("guess");
  if (session.id === undefined) run();
  stepper.stage.scrollIntoView({ block: "nearest" });
}

/** Once the program is no longer the link's, a reload must bring back the draft instead. */
function leaveLink() {
  if (location.hash) history.replaceState(null, "", location.pathname);
}

/** @param {string} entry */
function choose(entry) {
  leaveLink();
  open(entry);
}

function edited() {
  if (menu.entry === SHARED) linked = null;
  if (keepDraft(menu.entry, program()) && remember("entry", menu.entry)) leaveLink();
  else toolbar.notify("The browser would not store this draft, so a reload will lose it.");
  source.reset.hidden = !menu.lesson;
  drop();
}

/** A setting is changed in one go, so there is no need to wait for Run. */
function changed() {
  edited();
  run();
}

function reset() {
  if (source.editor.text !== original().source && !confirm("Discard your edits to this lesson?"))
    return;
  keepDraft(menu.entry, null);
  choose(menu.entry);
}

async function share() {
  history.replaceState(null, "", await toFragment(program()));
  try {
    await navigator.clipboard.writeText(location.href);
    toolbar.notify("Link copied. It opens for anyone who is running jsloop play.");
  } catch {
    toolbar.notify("The link is now in the address bar.");
  }
}

async function download() {
  if (session.id === undefined) return;
  try {
    const href = URL.createObjectURL(await api.page(session.id));
    h("a", { href, download: `${menu.lesson?.name ?? "run"}.html` }).click();
    URL.revokeObjectURL(href);
  } catch (error) {
    toolbar.notify(api.messageOf(error));
  }
}

async function start() {
  try {
    linked = location.hash ? await fromFragment(location.hash) : null;
    if (linked) return open(SHARED);
  } catch (error) {
    toolbar.notify(api.messageOf(error));
  }
  open(recall("entry") ?? "");
}

stepper.stage.append(
  tabs.add("rust", "Rust", twin.element),
  tabs.add("fetch", "Fetch", routes.element),
);
stepper.machine.screen.tools.append(clicks.element);
document.body.append(toolbar.element, menu.blurb, stepper.element);
tabs.open("loop");
addEventListener("hashchange", start);
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  play();
});
await start();
