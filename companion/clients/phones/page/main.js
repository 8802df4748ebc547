// The page: it shows the table's latest view, and sends taps. The table words and decides everything.

import { art, fill, h } from "./dom.js";
import { BOARDS, gamePage } from "./game.js";
import { Link } from "./link.js";
import { recall, remember } from "./memory.js";
import { lobby } from "./seating.js";
import { closeSheet, drawSheet, openMenu, openRules } from "./sheets.js";
import { playSounds, wakeSound } from "./sound.js";

const DOUBLE_TAP_MS = 300;
const TOAST_MS = 4000;
const element = (id) => document.getElementById(id);

class App {
  constructor(setup) {
    Object.assign(this, { setup, view: null, story: null, touch: {}, lastTap: {} });
    const known = (tag) => Object.keys(setup.words).find((code) => code.slice(0, 2) === tag.slice(0, 2));
    this.language = [recall("language"), ...navigator.languages].map(known).find(Boolean);
    this.sound = recall("sound") === "on";
    this.watching = false;
    this.large = matchMedia("(min-width: 600px) and (min-height: 500px)");
    this.large.onchange = () => this.draw();
    const hello = () => {
      const code = location.hash.slice(1);
      return { type: "hello", code, key: recall("key"), language: this.language, page: true };
    };
    this.link = new Link(
      hello,
      (message) => this.hear(message),
      () => this.draw(),
    );
    addEventListener("pointerdown", (event) => this.touched(event), { passive: true });
    addEventListener("click", () => this.sound && wakeSound(setup.sounds));
    // Safari shows a key as pressed only where something listens for touches.
    document.body.addEventListener("touchstart", () => {}, { passive: true });
    this.draw();
  }

  get words() {
    return this.setup.words[this.view?.page.language ?? this.language] ?? this.setup.words.en;
  }

  send(message) {
    if (this.link.state === "online") this.link.send(message);
    else this.toast(this.words.offline);
  }

  /** The attributes of a key. With a `why` it is dimmed and says so, and with an `id` it drops a double tap. */
  guarded(why, action, id) {
    const tap = (event) => {
      const double = id && id === this.lastTap.id && event.timeStamp - this.lastTap.at < DOUBLE_TAP_MS;
      if (double || (event.detail && this.touch.skipped)) return;
      this.lastTap = { id, at: event.timeStamp, byTouch: event.detail > 0 };
      if (why) this.toast(why);
      else action();
    };
    return { tap, "aria-disabled": why ? "true" : undefined };
  }

  /** The revision that was on the screen when the finger landed. */
  aimedAt() {
    const landedJustNow = this.lastTap.byTouch && this.heldFor() < TOAST_MS;
    return landedJustNow ? this.touch.revision : this.view.revision;
  }

  heldFor() {
    return performance.now() - this.touch.at;
  }

  touched(event) {
    this.touch = { at: event.timeStamp, revision: this.view?.revision, skipped: Boolean(this.story) };
    if (this.story) this.tell([]);
  }

  speak(language) {
    this.language = language;
    remember("language", language);
    this.link.connect();
  }

  toggleSound() {
    this.sound = !this.sound;
    remember("sound", this.sound ? "on" : "");
    this.draw();
  }

  watch(watching) {
    this.watching = watching;
    this.draw();
  }

  toast(text) {
    const toast = element("toast");
    // An open sheet lies over everything else.
    (element("sheet").open ? element("sheet") : document.body).append(toast);
    toast.textContent = text;
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MS);
  }

  hear(message) {
    if (message.key) remember("key", message.key);
    if (message.type === "view") this.show(whole(message));
    else if (message.type === "rules") openRules(this, message.games);
    else if (message.type === "download") h("a", { href: message.path, download: "" }).click();
    else if (message.why ?? message.text) this.toast(message.why ?? message.text);
  }

  show(view) {
    const before = this.view;
    const { game, sounds = [], urgent } = view.page;
    this.view = view;
    if (before?.revision === view.revision && !sounds.length) return this.draw();
    if (this.sound) playSounds(sounds);
    if (urgent && !before?.page.urgent && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
    const sameGame = game && before?.page.game?.key === game.key;
    const frames = (sameGame && BOARDS[game.key]?.frames?.(before.page.game, game)) || [];
    this.tell(frames, before?.page);
  }

  /** Shows the page as it was, with each frame's board in turn, and then the page as it is. */
  tell([frame, ...rest], page) {
    clearTimeout(this.storyTimer);
    const game = frame && { ...page.game, board: frame.board, turn: null };
    this.story = frame && { ...page, title: game.title, urgent: false, game };
    if (frame) this.storyTimer = setTimeout(() => this.tell(rest, page), frame.seconds * 1000);
    this.draw();
  }

  draw() {
    const { words, view } = this;
    const state = this.link?.state ?? "connecting";
    document.body.dataset.link = state;
    document.body.classList.toggle("telling", Boolean(this.story));
    if (!view || state === "refused") {
      closeSheet();
      return fill(element("app"), notice(state === "refused" ? words.scan : words.connecting));
    }
    const page = this.story ?? view.page;
    const alert = state === "online" ? page.unsaved && words.unsaved : words.offline;
    const body = page.game ? gamePage(this, page) : page.lobby ? lobby(this, page) : notice(words.noGame);
    document.documentElement.lang = page.language.replace("_", "-");
    element("app").dataset.colour = page.me?.colour ?? "";
    fill(element("app"), this.header(page, alert), body);
    drawSheet(this);
    if (!this.story) this.announce(page, alert);
  }

  header({ title, urgent, me, game }, alert) {
    const undo = () => this.send({ type: "undo", revision: this.aimedAt() });
    const key = (picture, label, attributes) =>
      h("button.round", { ...attributes, "aria-label": label }, art(picture));
    return h(
      "header",
      { is: { urgent, alert } },
      art(alert ? "warning" : (me?.shape ?? "boomy")),
      h("h1", null, alert || title),
      h("span.badge", null, game && !alert && BOARDS[game.key]?.badge?.(game)),
      key("undo", game?.undo.label, {
        ...this.guarded(game?.undo.why, undo, "undo"),
        hidden: !(me && game) && "",
      }),
      key("menu", this.words.menu, { tap: () => openMenu(this) }),
    );
  }

  /** Tells a screen reader what has happened, what to move, and whose turn it is. */
  announce({ game, title }, alert) {
    const lines = alert
      ? [alert]
      : [...(game?.told ?? []), ...(game?.card.steps ?? []).map((step) => step.text), title];
    const news = `${this.view.revision} ${lines}`;
    if (news !== this.news)
      element("news").replaceChildren(...lines.map((line) => h("span", null, `${line} `)));
    this.news = news;
  }
}

/** Joins what every page is sent to what only this one is. */
function whole({ shared, own, ...view }) {
  return { ...view, page: { ...shared, ...own, game: shared.game && { ...shared.game, ...own.game } } };
}

function notice(text) {
  return h("main.notice", null, art("boomy"), h("p", { role: "status" }, text));
}

async function load(path) {
  for (;;) {
    try {
      return await (await fetch(path)).text();
    } catch {
      await new Promise((wake) => setTimeout(wake, 500));
    }
  }
}

Promise.all([load("setup.json"), load("art.svg")]).then(([setup, sprites]) => {
  element("art").append(new DOMParser().parseFromString(sprites, "image/svg+xml").documentElement);
  return new App(JSON.parse(setup));
});
