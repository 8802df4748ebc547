// What opens over the page: a question, a number pad, a name, the menu and the rules.

import { art, fill, h, noteKeys } from "./dom.js";
import { recall, remember } from "./memory.js";

const MOST_DIGITS = 4;
const dialog = document.getElementById("sheet");
let shown = null;

dialog.addEventListener("click", (event) => event.target === dialog && closeSheet());
dialog.addEventListener("cancel", closeSheet);

/** `draw` gives the body afresh at each view, for as long as the sheet `stays`. */
export function openSheet(app, title, draw, stays = () => true) {
  shown = { title, draw, stays };
  dialog.textContent = "";
  drawSheet(app);
  if (shown && !dialog.open) dialog.showModal();
  dialog.querySelector("input")?.select();
  noteKeys(true);
}

export function closeSheet() {
  if (!shown) return;
  shown = null;
  dialog.close();
  noteKeys(true);
}

export function drawSheet(app) {
  if (!shown) return;
  if (!shown.stays()) return closeSheet();
  const close = h("button.round", { "aria-label": app.words.close, tap: closeSheet }, art("close"));
  const heading = h("div.heading", null, h("h2", { id: "sheet-title" }, shown.title), close);
  const message = h("p.message", { role: "alert" }, app.message);
  fill(dialog, h("div.sheet", null, heading, message, shown.draw()));
}

/** Makes a tap that closes the sheet first. */
function closing(action) {
  return () => {
    closeSheet();
    action();
  };
}

/** Asks once more. The question goes if the game moves on. */
export function confirm(app, question, label, action) {
  const { revision } = app.page;
  const keys = () =>
    h(
      "div.choices",
      null,
      h("button.key", { tap: closeSheet }, h("b", null, app.words.cancel)),
      h("button.key.main", { tap: closing(action) }, h("b", null, label)),
    );
  openSheet(app, question, keys, () => app.page.revision === revision);
  app.draw();
}

/** A number that is too big is kept whole, so that the table can refuse it. */
export function askNumber(app, title, then, stays, above) {
  let digits = "";
  const key = (label, next, name) => {
    const tap = () => {
      digits = next();
      drawSheet(app);
    };
    return h("button.key", { tap, "aria-label": name }, label);
  };
  const digit = (text) => key(text, () => String(Number(digits + text)).slice(0, MOST_DIGITS));
  const pad = () => [
    h("div.entry", null, above(), h("output", null, digits || "–")),
    h(
      "div.pad",
      null,
      [..."123456789"].map(digit),
      key(art("erase"), () => digits.slice(0, -1), app.words.erase),
      digit("0"),
      h("button.key.main", { tap: () => digits && then(Number(digits)) }, app.words.ok),
    ),
  ];
  openSheet(app, title, pad, stays);
}

/** The sheet stays through the start of the game, and after a name that the table refuses. */
export function askName(app) {
  let name = null;
  const send = (event) => {
    event.preventDefault();
    const typed = dialog.querySelector("input").value.trim();
    if (!typed) return closeSheet();
    if (app.sent) return;
    remember("name", typed);
    app.send({ type: "name", name: typed });
    name = typed;
  };
  const stays = () => {
    if (app.sent) return true;
    if (app.message) name = null;
    return Boolean(app.page.me) && name === null;
  };
  const field = { value: recall("name"), maxlength: 24, autocomplete: "given-name" };
  const form = () =>
    h(
      "form.stack",
      null,
      h("input", { ...field, "aria-labelledby": "sheet-title" }),
      h("button.key.main", { tap: send }, h("b", null, app.words.ok)),
    );
  openSheet(app, app.words.name, form, stays);
  dialog.querySelector("input")?.focus();
}

export function openMenu(app) {
  openSheet(app, app.words.menu, () => {
    const { words, maySit, page } = app;
    const row = (picture, label, tap, pressed) =>
      h("button.row", { tap, "aria-pressed": pressed?.toString() }, art(picture), label);
    const send = (message) => closing(() => app.send(message));
    const download = (what, picture) => row(picture, words[what], send({ type: "download", what }));
    const stand = send({ type: "stand" });
    const language = ([code, name]) =>
      row(
        "globe",
        name,
        closing(() => app.choose("language", code)),
        code === page.language,
      );
    const seated = () => [
      page.me.nameless && row("pencil", words.name, () => askName(app)),
      row(
        "people",
        words.someoneElse,
        closing(() => app.become()),
      ),
      row("exit", words.stand, page.leaving ? () => confirm(app, page.leaving, words.stand, stand) : stand),
    ];
    const sit = () =>
      row(
        "person",
        words.sit,
        closing(() => app.choose("watching", "")),
      );
    return h(
      "div.stack",
      null,
      row("book", words.rules, send({ type: "rules" })),
      row("speaker", words.sound, () => app.choose("sound", app.sound ? "" : "on"), app.sound),
      page.me ? seated() : maySit && app.watching && sit(),
      h("div.choices", null, Object.entries(app.setup.languages).map(language)),
      maySit && [
        h("h3", null, words.download),
        download("record", "log"),
        download("history", "history"),
        download("backup", "cards"),
      ],
    );
  });
}

export function openRules(app, games) {
  const point = ([title, text, mark]) =>
    h("li", null, title && h("b", null, `${title}: `), text, " ", mark && h("em", null, mark));
  const topic = (each) => [h("h4", null, art(each.art), each.title), h("ul", null, each.points.map(point))];
  openSheet(app, app.words.rules, () =>
    games.map((game) => h("section.rules", null, h("h3", null, game.title), game.topics.map(topic))),
  );
}
