// What opens over the page: a question, a number pad, the menu and the rules.

import { art, fill, h } from "./dom.js";

const dialog = document.getElementById("sheet");
let shown = null;

dialog.addEventListener("click", (event) => event.target === dialog && closeSheet());

/** `draw` gives the body, afresh at each view. A sheet with a `revision` closes when the game moves on. */
export function openSheet(app, title, draw, revision) {
  shown = { title, draw, revision };
  dialog.replaceChildren();
  drawSheet(app);
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("input")?.focus();
}

export function closeSheet() {
  shown = null;
  dialog.close();
}

export function drawSheet(app) {
  if (!shown) return;
  if (shown.revision !== undefined && shown.revision !== app.view?.revision) return closeSheet();
  const close = h("button.round", { "aria-label": app.words.close, tap: closeSheet }, art("close"));
  const heading = h("div.heading", null, h("h2", { id: "sheet-title" }, shown.title), close);
  fill(dialog, h("div.sheet", null, heading, shown.draw()));
}

/** Makes a tap that closes the sheet first. */
export function closing(action) {
  return () => {
    closeSheet();
    action();
  };
}

export function askNumber(app, title, then) {
  let digits = "";
  const key = (label, next, name) => {
    const tap = () => {
      digits = next();
      drawSheet(app);
    };
    return h("button.key", { tap, "aria-label": name }, label);
  };
  const digit = (text) => key(text, () => String(Number(digits + text)).slice(0, 2));
  const enter = () => digits && closing(() => then(Number(digits)))();
  openSheet(app, title, () => [
    h("output.digits", null, digits || "–"),
    h(
      "div.pad",
      null,
      [..."123456789"].map(digit),
      key(art("erase"), () => digits.slice(0, -1), app.words.erase),
      digit("0"),
      h("button.key.main", { tap: enter, "aria-disabled": String(!digits) }, app.words.ok),
    ),
  ]);
}

export function askName(app, name, then) {
  const join = (event) => {
    event.preventDefault();
    closing(() => then(dialog.querySelector("input").value))();
  };
  const field = { value: name, maxlength: 24, autocomplete: "given-name", "aria-labelledby": "sheet-title" };
  openSheet(app, app.words.name, () =>
    h("form.stack", null, h("input", field), h("button.key.main", { tap: join }, app.words.join)),
  );
}

export function openMenu(app) {
  openSheet(app, app.words.menu, () => {
    const { words } = app;
    const { me, seats = [] } = app.view.page;
    const row = (picture, label, tap, pressed) =>
      h("button.row", { tap, "aria-pressed": pressed?.toString() }, art(picture), label);
    const send = (message) => closing(() => app.send(message));
    const download = (what, picture) => row(picture, words[what], send({ type: "download", what }));
    const stand = () =>
      openSheet(app, words.stand, () => [
        h("p", null, words.standHelp),
        h("button.key.main", { tap: send({ type: "stand" }) }, words.stand),
      ]);
    const language = ([code, name]) =>
      row(
        "globe",
        name,
        closing(() => app.speak(code)),
        code === app.view.page.language,
      );
    return h(
      "div.stack",
      null,
      row("book", words.rules, send({ type: "rules" })),
      row("speaker", words.sound, () => app.toggleSound(), app.sound),
      me && row("exit", words.stand, app.view.page.lobby ? send({ type: "stand" }) : stand),
      !me &&
        seats.length > 0 &&
        row(
          "person",
          words.sit,
          closing(() => app.watch(false)),
        ),
      h("div.pair", null, Object.entries(app.setup.languages).map(language)),
      h("h3", null, words.download),
      download("record", "log"),
      download("history", "history"),
      download("backup", "cards"),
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
