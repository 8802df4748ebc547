// The page: it draws the table's latest view, and sends taps. The table words and decides everything.

import { art, fill, h, keepNames, noteKeys, ring } from "./dom.js";
import { gamePage, headerKeys } from "./game.js";
import { Link } from "./link.js";
import { keepKey, newSecret, recall, remember, tabKey, useKey } from "./memory.js";
import { entrance, lobbyPage, notice } from "./seating.js";
import { playSounds, stayAwake, vibrate, wakeSound } from "./senses.js";
import { closeSheet, confirm, drawSheet, openMenu, openRules } from "./sheets.js";

const MESSAGE_MS = 6000;
const TICK_MS = 50;
const MOST_NEWS = 8;
const element = (id) => document.getElementById(id);

class App {
  /**
   * `page` is the latest view, and `story` the frames that are shown before it. `news` is what each of the
   * last moves did, and `unanswered` the messages that the table has yet to answer.
   */
  constructor(setup, scripts) {
    Object.assign(this, { setup, scripts, page: null, story: null, news: [], unanswered: [], message: "" });
    const known = (tag) => Object.keys(setup.words).find((code) => code.slice(0, 2) === tag.slice(0, 2));
    this.language = [recall("language"), ...navigator.languages].map(known).find(Boolean);
    this.sound = Boolean(recall("sound"));
    this.key = tabKey();
    const tab = newSecret();
    const hello = () => {
      const code = location.hash.slice(1) || this.typedCode || recall("pass");
      return { type: "hello", code, key: this.key, language: this.language, page: true, tab };
    };
    this.link = new Link(
      hello,
      (message) => this.hear(message),
      () => this.linkChanged(),
    );
    this.listen();
    this.link.connect();
    this.draw();
    setInterval(() => this.tick(), TICK_MS);
  }

  listen() {
    addEventListener("hashchange", () => this.link.connect());
    addEventListener("pointerdown", () => {
      this.aim = this.page?.revision;
    });
    addEventListener("click", () => {
      this.aim = undefined;
      wakeSound(this.sound ? this.setup.sounds : []);
      stayAwake(Boolean(this.page?.game));
    });
    addEventListener("keydown", () => {
      this.aim = undefined;
    });
    // Safari shows a key as pressed only where something listens for touches.
    document.body.addEventListener("touchstart", () => {}, { passive: true });
  }

  get spoken() {
    return this.page?.language ?? this.language ?? "en";
  }

  get words() {
    return this.setup.words[this.spoken];
  }

  /** A screen that came by the short code has none in its address, and can only watch. */
  get maySit() {
    return Boolean(location.hash);
  }

  get watching() {
    return !this.maySit || Boolean(recall("watching"));
  }

  get sent() {
    return this.unanswered[this.unanswered.length - 1];
  }

  /** Sends a tap, aimed at the view that was on the screen when the finger landed. */
  send(message) {
    if (this.link.state !== "online") return this.say(this.words.offline);
    // On a slow link, a second key would be aimed at a position that the first has already changed.
    if (this.sent && message.type === "choose") return;
    this.unanswered.push({ revision: this.aim ?? this.page.revision, ...message });
    this.link.send(this.sent);
    this.say("");
    noteKeys(true);
  }

  /** Shows why a tap did nothing. It has its own place, and covers no key. */
  say(message) {
    this.message = message;
    clearTimeout(this.messageTimer);
    if (message) this.messageTimer = setTimeout(() => this.say(""), MESSAGE_MS);
    this.draw();
    if (message) document.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
  }

  choose(setting, value) {
    remember(setting, value);
    if (setting === "sound") this.sound = Boolean(value);
    if (setting !== "language") return this.draw();
    this.language = value;
    this.link.connect();
  }

  /** Makes this tab another person's. Whoever had it keeps their seat. */
  become(key = newSecret()) {
    this.key = useKey(key);
    remember("watching", "");
    this.link.connect();
  }

  typeCode(code) {
    history.replaceState(null, "", "/");
    this.typedCode = code;
    this.link.connect();
  }

  linkChanged() {
    if (this.link.state !== "online") Object.assign(this, { unanswered: [], asking: false });
    if (this.link.state === "shut") Object.assign(this, { page: null, story: null });
    this.say("");
  }

  hear(message) {
    if (message.type === "view") return this.show(message);
    const sent = ["done", "refused"].includes(message.type) && this.unanswered.shift();
    if (message.type === "asking") this.asking = true;
    else if (message.type === "rules") openRules(this, message.games);
    else if (message.type === "pass") {
      this.typedCode = message.code;
      remember("pass", message.code);
    } else if (message.remedy) {
      return confirm(this, message.why, message.remedy, () => this.send({ ...sent, insist: true }));
    }
    this.say(message.why ?? message.text ?? this.message);
  }

  show({ shared, own, revision, seat, saved = true, beats }) {
    const [before, { game, lobby }] = [this.page, shared];
    const players = game?.players ?? lobby?.places ?? [];
    const me = players.find((each) => each.seat === (lobby ? own.place : seat));
    this.page = { ...shared, ...own, revision, saved, me, players };
    if (me && me.name !== before?.me?.name) keepKey(this.key, me);
    if (revision !== before?.revision) this.message = "";
    if (game?.since !== before?.game?.since || revision !== before?.revision) this.follow(before, beats);
    const verdict = before?.question?.verdict === "waiting" && own.question?.verdict;
    if (["refused", "expired"].includes(verdict)) this.say(this.words[verdict]);
    else this.draw();
  }

  /** Takes in what has just happened. A game's script may tell it frame by frame, in step with the table. */
  follow(before, beats) {
    const { game } = this.page;
    const earlier = game && before?.game?.key === game.key && before.game.id === game.id ? before : null;
    const isNews = game?.told.length && before?.revision !== this.page.revision;
    const news = earlier?.language === this.page.language ? this.news : [];
    this.news = isNews ? [...news.slice(1 - MOST_NEWS), game.told] : news;
    if (this.sound) playSounds(beats, beats.length && this.link.now() - game.since);
    const frames = (earlier && this.scripts[game.key]?.frames?.(earlier.game.board, game.board, beats)) ?? [];
    let end = game?.since;
    for (const frame of frames) frame.end = end += frame.seconds;
    this.story = frames.length ? { frames, before: earlier } : null;
    this.beats = beats;
  }

  get frame() {
    return this.story?.frames.find((frame) => frame.end > this.link.now());
  }

  /** While a story is told, the page stays as it was but for the board, so that nothing gives the end away. */
  get shown() {
    const { frame, page, story } = this;
    if (!frame) return page;
    const game = {
      ...story.before.game,
      board: frame.board,
      acting: null,
      clock: null,
      changes: {},
      rings: [],
    };
    return { ...story.before, game, title: game.title, urgent: false, steps: [], telling: true };
  }

  tick() {
    if (this.frame !== this.drawnFrame) this.draw();
    const clock = this.shown?.game?.clock;
    if (!clock) return;
    // A tap has still to get there, so a slow link leaves less time.
    const run = clock.runs_from === null ? 0 : this.link.now() + this.link.roundTrip - clock.runs_from;
    const left = Math.max(0, clock.left - Math.max(0, run));
    for (const arc of document.querySelectorAll(".ring .left")) {
      arc.setAttribute("stroke-dasharray", `${(100 * left) / clock.seconds} 100`);
      arc.classList.toggle("short", left < 3);
    }
    const count = document.querySelector("[role=timer] b");
    if (count.textContent !== String(Math.ceil(left))) count.textContent = Math.ceil(left);
  }

  draw() {
    const { frame, shown: page, words } = this;
    const root = document.documentElement;
    const isNewFrame = frame !== this.drawnFrame;
    this.drawnFrame = frame;
    root.lang = this.spoken.replace("_", "-");
    root.dataset.link = this.link.state;
    root.dataset.colour = page?.me?.colour ?? "";
    root.classList.toggle("calm", Boolean(page?.calm) || matchMedia("(prefers-reduced-motion)").matches);
    root.classList.toggle("watching", page ? !page.me && this.watching : !this.maySit);
    stayAwake(Boolean(page?.game));
    if (!page) {
      closeSheet();
      fill(element("app"), entrance(this));
      return noteKeys();
    }
    keepNames(page.players.map((each) => each.name));
    const body = page.game
      ? gamePage(this, page)
      : page.lobby
        ? lobbyPage(this, page)
        : notice(this, words.noGame);
    fill(element("app"), this.header(page), body);
    drawSheet(this);
    noteKeys();
    this.scripts[page.game?.key]?.drawn?.(element("app"), this.beats ?? [], root.classList.contains("calm"));
    this.beats = [];
    this.signal(page, isNewFrame && frame);
    this.tick();
  }

  header(page) {
    const { title, urgent, me, game } = page;
    const menu = h("button.round", { "aria-label": this.words.menu, tap: () => openMenu(this) }, art("menu"));
    const bar = h(
      "div.bar",
      { is: { urgent: urgent && this.link.state === "online" } },
      art(me?.shape ?? "boomy"),
      h("h1", null, title),
      h("span.badge", null, game && this.scripts[game.key]?.badge?.(game)),
      h("span.clock", { role: game?.clock ? "timer" : null }, game?.clock && [ring(), h("b")]),
      headerKeys(this, page),
      menu,
    );
    return h("header", null, bar, h("div", { role: "status" }, this.standing()));
  }

  /** The states that last until they are over, whatever else happens. */
  standing() {
    const { saved, question, file } = this.page;
    const { words } = this;
    const line = (picture, text, is) => h("p.standing", { is }, art(picture), text);
    return [
      this.link.state !== "online" && line("wifi", words.offline, { trouble: true }),
      !saved && line("warning", words.unsaved, { trouble: true }),
      question?.verdict === "waiting" && line("hand", words.waiting),
      file &&
        h("a.standing", { href: file.path, download: file.name }, art("log"), `${words.save} ${file.name}`),
    ];
  }

  /** Vibrates as the page comes to show why, and tells a screen reader what is new. */
  signal(page, newFrame) {
    if (newFrame?.shakes?.includes(page.me?.seat)) vibrate(400);
    if (page.urgent && !this.wasUrgent) {
      vibrate(80);
      // On a screen too small for everything, the steps and the keys matter most.
      document.querySelector(".hands").scrollIntoView({ block: "nearest" });
    }
    this.wasUrgent = page.urgent;
    if (page.telling) return;
    const lines = [...(page.game?.told ?? []), ...page.steps.map((step) => step.text), page.title];
    const news = `${page.revision} ${lines}`;
    if (news === this.announced) return;
    this.announced = news;
    element("spoken").textContent = "";
    element("spoken").append(...lines.map((line) => h("span", null, `${line} `)));
  }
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

async function start() {
  const [text, sprites] = await Promise.all([load("setup.json"), load("art.svg")]);
  const setup = JSON.parse(text);
  const script = async (key) => [key, await import(`./${key}.board.js`)];
  const scripts = await Promise.all(Object.keys(setup.boards.en).map(script));
  element("art").append(new DOMParser().parseFromString(sprites, "image/svg+xml").documentElement);
  return new App(setup, Object.fromEntries(scripts));
}

// A script that failed to load is not asked for again until the page is.
start().catch(() => setTimeout(() => location.reload(), 2000));
