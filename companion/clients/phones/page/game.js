// A game: its board, the instruction card, this seat's keys and tokens, and the result.

import { art, h, who } from "./dom.js";
import * as gobomb from "./gobomb.js";
import * as race from "./race.js";
import { seatPicker } from "./seating.js";
import { askNumber, closing, openSheet } from "./sheets.js";

export const BOARDS = { gobomb, race };
const HOLD_MS = 400;

export function gamePage(app, { game, me, seats }) {
  const own = BOARDS[game.key];
  const board = own?.board(game, me, app.words) ?? game.picture.map((line) => h("p", null, line));
  const picking = !me && !app.watching && seats.some((seat) => !seat.held);
  const wide = !me && (!picking || app.large.matches);
  const keys = (aside) =>
    game.keys
      .filter((offer) => aside === (own?.ASIDE ?? []).includes(offer.verb))
      .map((offer) => key(app, game, offer));
  const play = () => [
    game.tokens.length > 0 && tokens(app, game.tokens),
    (me || wide) && card(app, game, keys(true)),
    game.keys.length > 0 && h("div.keys", { "data-verb": game.keys[0].verb }, keys(false)),
  ];
  return h(
    `main.game.${game.key}`,
    { is: { wide, seated: me, over: game.result }, "data-revision": app.view.revision },
    h("section.board", null, game.result ? winners(game) : board),
    h("section.hands", null, game.result ? result(app, game, me) : play()),
    picking && seatPicker(app, seats),
  );
}

/** Keys that come and go stand on the card, so that the others never move. */
function card(app, { card: { outcome, steps, key: done }, told }, keys) {
  const several = steps.length > 1;
  const heading = outcome && h("i", null, `${outcome} `);
  const step = (each, index) =>
    h(
      "li",
      null,
      h("b", null, !index && heading, each.text),
      " ",
      each.total && h("small", null, each.art && art(each.art), each.total),
    );
  const quiet = h("li", null, heading, told.slice(0, 2).join(" · "));
  const tap = () => app.send({ type: done.send, revision: app.view.revision, waits_for: done.waits_for });
  return h(
    "div.card",
    { is: { quiet: !steps.length, several } },
    art(steps.length ? "hand" : "log"),
    h("ul", null, steps.length ? steps.map(step) : quiet),
    keys,
    done && h("button.key", { tap }, h("b", null, done.label)),
  );
}

function key(app, game, offer) {
  const target = offer.target !== app.view.seat && game.players[offer.target - 1];
  const attributes = {
    ...app.guarded(offer.why, () => choose(app, game, offer), offer.id),
    is: { muted: offer.muted },
    title: offer.why || offer.help,
    "aria-pressed": offer.chosen?.toString(),
    "data-move": offer.move,
    "data-verb": offer.verb,
    "data-art": offer.art,
  };
  // A shape says nothing to a screen reader, nor much with no words beside it.
  const unnamed = target && !`${offer.label} ${offer.detail ?? ""}`.includes(target.name);
  const name = unnamed && h("bdi", { is: { unseen: offer.detail } }, ` ${target.name}`);
  const detail = h("small", null, target && art(target.shape), h("span", null, offer.detail, name));
  const words = h("span", null, h("b", null, offer.label), " ", detail);
  return h("button.key", attributes, offer.art && art(offer.art), words);
}

function choose(app, game, offer) {
  const revision = app.aimedAt();
  const send = (move) => app.send({ type: offer.send, move, revision });
  if (offer.takes_number) return askNumber(app, offer.label, (number) => send(`${offer.move} ${number}`));
  if (!offer.choices) return closing(() => send(offer.move))();
  const choices = () =>
    h(
      "div.pair",
      { is: { numbers: offer.choices.every((each) => /^\d+$/.test(each.label)) } },
      offer.choices.map((each) => key(app, game, each)),
    );
  openSheet(app, offer.question || offer.label, choices, revision);
}

/** The values show only while the row is held down. A tap opens them to be changed. */
function tokens(app, held) {
  const { words } = app;
  const unknown = held.find((token) => token.value === null);
  const note = (token) =>
    askNumber(app, token.title, (value) => app.send({ type: "token", token: token.id, value }));
  const row = (token) =>
    h(
      "button.row",
      { tap: () => note(token) },
      art(token.art),
      token.title,
      h("b", null, token.value ?? "?"),
    );
  const tap = (event) => {
    if (event.detail && app.heldFor() > HOLD_MS) return;
    if (unknown) note(unknown);
    else openSheet(app, words.tokens, () => h("div.stack", null, held.map(row)));
  };
  return h(
    "button.tokens",
    { tap, is: { unknown } },
    art("burst"),
    h("b", null, words.tokens),
    " ",
    h("small", null, unknown ? words.noteValue : words.holdToSee),
    h("span.values", null, held.map((token) => token.value ?? "?").join(" + ")),
    art("eye"),
  );
}

function winners({ players, result }) {
  return h(
    "div.winners",
    null,
    art("trophy"),
    result.winners.map((seat) => who(players[seat - 1])),
  );
}

function result(app, { players, result: { standings, honours, starter } }, me) {
  const standing = ([seat, words]) => h("li", null, who(players[seat - 1]), h("small", null, words));
  const honour = (each) =>
    h(
      "li",
      null,
      art(each.art),
      h("span", null, h("b", null, each.title), h("small", null, each.detail)),
      h(
        "span.names",
        null,
        each.seats.map((seat) => who(players[seat - 1])),
      ),
    );
  const tap = () => app.send({ type: "rematch", revision: app.view.revision });
  return [
    h("ol.standings", null, standings.map(standing)),
    h("ul.honours", null, honours.map(honour)),
    me &&
      h(
        "button.key.main",
        { tap },
        h("span", null, h("b", null, app.words.rematch), " ", h("small", null, starter)),
      ),
  ];
}
