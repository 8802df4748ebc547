// A game: its board, what has just happened, this seat's steps and keys, and the result.
//
// A game's own script exports `board(game, me, words)`, and may export:
// - `badge(game)`, for beside the headline;
// - `frames(earlierBoard, board, beats)`, each `{board, seconds, shakes}`, to tell a move step by step;
// - `drawn(root, beats, calm)`, to animate what has just been drawn;
// - `ASIDE`, the verbs whose keys come and go, and `FORGETS`, if no earlier move may stay in sight.

import { art, h, svg, who } from "./dom.js";
import { alertLine, seatPicker } from "./seating.js";
import { askNumber, closeSheet, confirm, openSheet } from "./sheets.js";

export function gamePage(app, page) {
  const { game, me, offers, repairs, tokens, telling } = page;
  const script = app.scripts[game.key];
  const words = { ...app.words, ...app.setup.boards[page.language][game.key] };
  const picking = !me && !app.watching && game.players.some((each) => "held" in each);
  const isAside = (offer) => !game.result && (!offer.verb || script?.ASIDE?.includes(offer.verb));
  const keys = offers.filter((offer) => !isAside(offer));
  const extras = [
    tokens.length > 0 && tokensKey(app, page),
    ...[...offers.filter(isAside), ...repairs].map((offer) => key(app, page, offer)),
    game.result?.bg_stats && !app.watching && statsLink(app, game.result),
  ].filter(Boolean);
  const board = game.result
    ? result(game)
    : (script?.board(game, me, words) ?? game.picture.map((line) => h("p.plain", null, line)));
  return h(
    `main.game.${game.key}`,
    { is: { seated: me, over: game.result, telling }, "aria-busy": Boolean(telling || app.sent) && "true" },
    h("div.picking", null, picking && seatPicker(app, game.players)),
    h("div.board", null, board),
    h(
      "div.hands",
      null,
      h("ol.news", null, !telling && news(app.news.slice(script?.FORGETS || game.result ? -1 : me ? -2 : 0))),
      card(app, page),
      h("div.extras", null, extras),
      h(
        "div.keys",
        { "data-verb": keys[0]?.verb, "data-count": keys.length },
        keys.map((offer) => key(app, page, offer)),
      ),
    ),
  );
}

export function headerKeys(app, page) {
  const { undo, telling } = page;
  if (!undo) return h("span");
  const tap = () => telling || app.send({ type: "choose", offer: undo.id });
  const label = undo.detail ? `${undo.label}: ${undo.detail}` : undo.label;
  const disabled = Boolean(undo.why || telling) && "true";
  return h("button.round", { tap, "aria-label": label, "aria-disabled": disabled }, art("undo"));
}

function news(moves) {
  return moves.map(([made, ...outcome]) => h("li", null, h("b", null, made), " ", outcome.join(" ")));
}

function card(app, { steps }) {
  const step = ({ text, total, art: picture }) =>
    h("li", null, h("b", null, text), " ", total && h("small", null, picture && art(picture), total));
  return h(
    "div.card",
    { is: { empty: !steps.length, several: steps.length > 2 } },
    alertLine(app),
    h("ul", null, steps.map(step)),
  );
}

function key(app, page, offer) {
  const { game, me, telling } = page;
  const target = offer.target !== me.seat && game.players[offer.target - 1];
  const attributes = {
    tap: () => telling || choose(app, page, offer),
    is: {
      muted: offer.muted,
      sent: app.sent?.offer === offer.id,
      main: game.result && offer.question && !offer.choices,
    },
    "aria-disabled": Boolean(offer.why || telling) && "true",
    "aria-pressed": offer.chosen && "true",
    "data-verb": offer.verb,
    "data-art": offer.art,
  };
  const unnamed = target && !`${offer.label} ${offer.detail ?? ""}`.includes(target.name);
  const detail = [offer.detail ?? (attributes.is.main && game.result.starter), unnamed && target.name];
  const small = detail.filter(Boolean).join(": ");
  const words = [
    h("b", null, offer.label),
    " ",
    small && h("small", null, target && art(target.shape), small),
  ];
  return h("button.key", attributes, offer.art && art(offer.art), h("span", null, words));
}

/** A dimmed key is sent too, since the table says why not, and may have a way round it. */
function choose(app, page, offer) {
  const send = (more) => {
    closeSheet();
    app.send({ type: "choose", offer: offer.id, ...more });
  };
  const revision = app.aim ?? page.revision;
  // A total and a repair wait for nobody's turn, so their sheets stay while others move.
  const isOffered = () => [...app.page.offers, ...app.page.repairs].some((each) => each.id === offer.id);
  if (app.link.state !== "online") return app.say(app.words.offline);
  if (offer.why) return offer.choices || offer.takes_number ? app.say(offer.why) : send();
  if (offer.takes_number) {
    const entered = () => offer.detail && h("p", null, offer.detail);
    return askNumber(app, offer.label, (number) => send({ type: "enter", number }), isOffered, entered);
  }
  if (offer.choices) {
    const numbers = offer.choices.every((each) => /^\d+$/.test(each.label));
    const keys = () =>
      h(
        "div.choices",
        { is: { numbers } },
        offer.choices.map((each) => key(app, app.page, each)),
      );
    const stays = page.repairs.includes(offer) ? isOffered : () => app.page.revision === revision;
    return openSheet(app, offer.question || offer.label, keys, stays);
  }
  if (offer.question)
    return confirm(app, offer.question, offer.label, () => send({ revision, insist: true }));
  return send();
}

/** The values are not on the page itself, which the neighbours can see. */
function tokensKey(app, { tokens, telling }) {
  const missing = tokens.find((token) => !token.detail);
  const words = [h("b", null, app.words.tokens), " ", missing && h("small", null, app.words.noteValue)];
  const tap = () => telling || noteToken(app, missing ?? tokens[tokens.length - 1]);
  return h("button.key.tokens", { tap, is: { missing } }, art("burst"), h("span", null, words));
}

function noteToken(app, token) {
  const chip = (each) =>
    h(
      "button.key",
      { tap: () => noteToken(app, each), "aria-pressed": String(each.id === token.id) },
      art(each.art),
      h("span.unseen", null, `${each.label} `),
      h("b", null, each.detail ?? "?"),
    );
  const send = (number) => {
    closeSheet();
    app.send({ type: "enter", offer: token.id, number });
  };
  const isHeld = () => app.page.tokens.some((each) => each.id === token.id);
  askNumber(app, token.label, send, isHeld, () => h("div.chips", null, app.page.tokens.map(chip)));
}

function statsLink(app, { bg_stats }) {
  const attributes = { href: bg_stats, target: "_blank", rel: "noopener noreferrer" };
  return h("a.key", attributes, art("chart"), h("b", null, app.words.bgStats));
}

function result({ players, result: { winners, standings, honours, chart } }) {
  const named = (seats) => seats.map((seat) => who(players[seat - 1]));
  const standing = ([seat, words]) =>
    h(
      "li",
      { is: { won: winners.includes(seat) } },
      named([seat]),
      " ",
      h("small", null, words),
      winners.includes(seat) && art("trophy"),
    );
  const honour = (each) =>
    h(
      "li",
      null,
      art(each.art),
      h("p", null, h("b", null, each.title), " ", named(each.seats), " ", h("small", null, each.detail)),
    );
  return [
    h("ol.standings", { is: { tied: winners.length > 1 } }, standings.map(standing)),
    chart && h("figure", null, h("figcaption", null, chart.title), plot(chart, players)),
    h("ul.honours", null, honours.map(honour)),
  ];
}

/** A line for each seat's progress, or else one that goes from lane to lane with the baton. */
function plot({ lines, holders, marks }, players) {
  const steps = holders ?? Object.values(lines)[0];
  const x = (step) => 12 + (276 * step) / Math.max(1, steps.length - 1);
  const lane = (seat) => (100 * (seat - 0.5)) / players.length;
  const y = (seat, step) => (lines ? 92 - 84 * lines[seat][Math.min(step, steps.length - 1)] : lane(seat));
  const colour = (seat) => players[seat - 1].colour;
  const line = (points, seat) =>
    svg("polyline", { points: points.join(" "), "data-colour": seat && colour(seat) });
  const mark = ({ step, seat, art: name }) => {
    const place = { x: x(Math.min(step, steps.length - 1)) - 7, y: y(seat, step) - 7, width: 14, height: 14 };
    return svg("use", { href: `#${name}`, "data-colour": colour(seat), ...place });
  };
  const ofSeat = ({ seat }) =>
    line(
      steps.map((_, step) => [x(step), y(seat, step)]),
      seat,
    );
  return svg(
    "svg",
    { viewBox: "0 0 300 100", class: lines ? "lines" : "lanes", "aria-hidden": "true" },
    players.filter(({ seat }) => holders || lines[seat]).map(ofSeat),
    holders && line(holders.map((seat, step) => [x(step), lane(seat)])),
    marks.map(mark),
  );
}
