// The whole playground: its parts, and what each does when another is used.

import { button, h } from "/stepper/dom.js";
import { askAdmit, askPage, seeded } from "./api.js";
import { Blurb } from "./blurb.js";
import { Clicks } from "./clicks.js";
import { Desk } from "./desk.js";
import { adoptDrafts } from "./drafts.js";
import { NEW_ENTRY } from "./entries.js";
import { programIn, saveFile, saveProgram, stemOf, takeDrops } from "./files.js";
import { Library } from "./library.js";
import { toFragment } from "./links.js";
import { Menu } from "./menu.js";
import { complain, notice, notify } from "./notice.js";
import { HOSTS, isPage } from "./program.js";
import { RoutesPanel } from "./routes.js";
import { Session } from "./session.js";
import { ShareCard } from "./share.js";
import { Shelf } from "./shelf.js";
import { SourcePane } from "./source.js";
import { Toolbar } from "./toolbar.js";
import { TwinPanel, whyUnplayable } from "./twin.js";

/** @import { Course } from "./api.js" */
/** @import { Entry } from "./entries.js" */
/** @import { Language, Program } from "./program.js" */

export class Playground {
  #library = new Library();
  #source = new SourcePane({
    run: () => this.#play(),
    guess: () => this.#guess(),
    edit: (text) => this.#typed(text),
    language: (language) => this.#adjust(settingsFor(language)),
  });
  #session = new Session(this.#source);
  #routes = new RoutesPanel((routes) => this.#edit({ routes }));
  #clicks = new Clicks((clicks) => this.#clicked(clicks));
  #twin = new TwinPanel();
  #blurb = new Blurb((key) => this.#desk.choose(key));
  #shareCard = new ShareCard();
  #warning = h(
    "p",
    { class: "warning", role: "alert", hidden: true },
    "The browser's storage is full or switched off, so your latest edits last only as long as this tab. ",
    button({}, () => this.#shelf.show(), "Save or delete programs"),
  );
  #desk;
  #menu;
  #shelf;
  #toolbar;

  /** @param {Course} course */
  constructor(course) {
    const desk = (this.#desk = new Desk(this.#library, course, (entry) => this.#opened(entry)));
    const choose = (/** @type {string} */ key) => desk.choose(key);
    this.#menu = new Menu(course, choose);
    this.#shelf = new Shelf(this.#library, course, {
      choose,
      files: (files) => this.#openFiles(files),
      link: (fragment) => desk.follow(fragment),
    });
    this.#toolbar = new Toolbar(this.#menu.element, {
      host: (host) => this.#adjust({ host }),
      programs: () => this.#shelf.show(),
      share: () => this.#share().catch(complain),
      download: () => this.#download().catch(complain),
    });

    const { stepper, tabs } = this.#session;
    stepper.stage.append(
      tabs.add("rust", "Rust", this.#twin.element),
      tabs.add("fetch", "Fetch", this.#routes.element),
    );
    stepper.machine.screen.tools.append(this.#clicks.element);
    stepper.machine.screen.onClick = (selector, ms) =>
      this.#clicks.add({ ms: Math.floor(ms) + 1, selector });
    this.#session.onChange = () => (this.#toolbar.download.disabled = !this.#session.shown);
    tabs.open("loop");
  }

  async start() {
    adoptDrafts(this.#library);
    this.#library.onChange = () => this.#showEntry();
    takeDrops((files) => this.#openFiles(files));
    addEventListener("hashchange", () => location.hash && this.#desk.follow(location.hash));
    addEventListener("keydown", (event) => this.#press(event));
    // On iOS the keyboard covers the page instead of making it shorter.
    visualViewport?.addEventListener("resize", () => {
      const height = (visualViewport?.height ?? 0) * (visualViewport?.scale ?? 1);
      document.body.style.setProperty("--visible-height", `${height}px`);
    });
    // A deleted program should not stay on show as if it were kept.
    this.#shelf.element.addEventListener("close", () => {
      if (this.#library.get(this.#desk.entry.key)?.deleted) this.#desk.choose(NEW_ENTRY.key);
    });
    await this.#desk.start();
    // Only now, so that nobody types into an editor that is about to be filled.
    document.body.append(
      this.#toolbar.element,
      this.#warning,
      this.#blurb.element,
      this.#session.stepper.element,
      this.#shelf.element,
      this.#shareCard.element,
      notice,
    );
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    const { title, program } = this.#desk.entry;
    if (event.key === "Enter") this.#play();
    else if (event.key === "s") saveProgram(title, program);
    else return;
    event.preventDefault();
  }

  /** @param {Entry} entry */
  #opened({ key, program, lesson, level, saved }) {
    const { tabs } = this.#session;
    this.#source.editor.open(key, program.source);
    this.#routes.load(program.routes);
    this.#clicks.load(program.clicks);
    this.#showEntry();
    // Whoever guesses or compares goes on doing so from lesson to lesson.
    if (level) tabs.open("guess");
    else if (!["guess", "hosts"].includes(tabs.current)) tabs.open("loop");

    if (lesson && !lesson.playable && !saved) {
      this.#session.forget(program.host, "rust", whyUnplayable(lesson));
      tabs.open("rust");
    } else if (key === NEW_ENTRY.key) {
      this.#source.editor.focus();
      this.#run();
    } else {
      this.#run().then(() => this.#handOverKeys());
    }
  }

  /** Brings all that names or describes the open entry up to date. */
  #showEntry() {
    const { entry } = this.#desk;
    this.#menu.show(entry, this.#library.all);
    this.#blurb.show(entry);
    this.#twin.load(entry.lesson);
    this.#toolbar.show(entry.program);
    this.#source.language = entry.program.language;
    this.#warning.hidden = !this.#library.isAtRisk;
    document.title = `${entry.title} · jsloop`;
  }

  /** @param {string} source */
  #typed(source) {
    const isChanged = isPage(source) !== isPage(this.#desk.entry.program.source);
    this.#edit({ source, ...(isChanged && settingsFor(isPage(source) ? "html" : "js")) });
  }

  /** @param {Partial<Program>} change */
  #edit(change) {
    this.#desk.edit(change);
    this.#changed();
    this.#session.forget(
      this.#desk.entry.program.host,
      "edited",
      "Press Run, or Ctrl+Enter, to see what this does.",
    );
  }

  /** A setting is changed in one go, so there is no need to wait for Run. @param {Partial<Program>} change */
  async #adjust(change) {
    this.#desk.adjust(change);
    this.#changed();
    await this.#run();
    this.#handOverKeys();
  }

  #changed() {
    this.#source.editor.rekey(this.#desk.entry.key);
    this.#showEntry();
  }

  /** @returns {Promise<boolean>} Whether its first step is now on show. */
  async #run() {
    const program = seeded(this.#desk.entry.program);
    const problem = await this.#session.run(program);
    const offer = problem?.offer;
    if (offer?.language === "ts" && program.language === "js") {
      // It could not start as JavaScript, so there is nothing to ask.
      notify("This is TypeScript, so it runs with its types taken out, as on Node.");
      this.#desk.adjust({ language: "ts" });
      this.#changed();
      return this.#run();
    }
    if (offer) this.#source.offer(`Run it on ${HOSTS[offer.host]}`, () => this.#adjust(offer));
    return problem !== undefined && this.#session.shown !== undefined;
  }

  /** Runs it again, and comes back to the moment that the reader was at. @param {Program["clicks"]} clicks */
  async #clicked(clicks) {
    const { controls } = this.#session.stepper;
    const ms = this.#session.shown?.trace.steps[controls.step].ms ?? 0;
    this.#edit({ clicks });
    this.#clicks.load(clicks);
    if (!(await this.#run())) return;
    controls.seek(this.#session.shown?.trace.steps.findLastIndex((step) => step.ms < ms) ?? 0);
  }

  async #play() {
    const { tabs, stepper } = this.#session;
    if (tabs.current !== "guess") tabs.open("loop");
    // At once, or a key that is meant for the stepper would be typed while the program runs.
    const { editor } = this.#source;
    const wasTyping = editor.hasFocus;
    editor.blur();
    const { entry } = this.#desk;
    if (!(await this.#run())) return wasTyping && entry === this.#desk.entry && editor.focus();
    if (!editor.hasFocus) stepper.controls.focus();
    if (tabs.current === "loop") stepper.controls.toggle();
  }

  async #guess() {
    this.#source.editor.blur();
    this.#session.tabs.open("guess");
    this.#session.tabs.focus();
    if (!this.#session.shown) await this.#run();
  }

  /** After a choice, the keys drive the stepper, unless the reader has gone on to something else. */
  #handOverKeys() {
    const isChoosing = document.activeElement?.closest(".toolbar, .source > header");
    if (isChoosing) this.#session.stepper.controls.focus();
  }

  /** @param {File[]} files */
  async #openFiles(files) {
    for (const file of files) {
      await programIn(file).then((program) => this.#desk.add(program, file.name), complain);
    }
  }

  async #share() {
    const { key, title, program, saved, level } = this.#desk.entry;
    if (level && program.host === "node") return this.#shareCard.show(`#${key}`);
    const run = this.#session.shown?.program ?? seeded(program);
    await askAdmit(run);
    const isBuiltIn = !saved && key !== NEW_ENTRY.key;
    const name = this.#library.get(key)?.name ?? (isBuiltIn ? title : undefined);
    return this.#shareCard.show(
      await toFragment({ program: { ...program, seed: run.seed }, name }),
    );
  }

  async #download() {
    const { shown } = this.#session;
    if (!shown) return;
    const name = `${stemOf(this.#desk.entry.title)}-steps.html`;
    await shown.explored;
    saveFile(name, await askPage(shown.trace));
  }
}

/** @param {Language} language @returns {Partial<Program>} */
function settingsFor(language) {
  return language === "html" ? { language, host: "browser" } : { language };
}
