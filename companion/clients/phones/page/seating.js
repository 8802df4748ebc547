// The way in: the short code, a place while people join, and a seat in a game.

import { art, h, who } from "./dom.js";
import { keyOf } from "./memory.js";
import { askName } from "./sheets.js";

/** Where the page says why a tap did nothing. */
export function alertLine(app) {
  return h("p.message", { role: "alert" }, app.message && [art("info"), app.message]);
}

export function notice(app, text, ...more) {
  return h("main.notice", null, art("boomy"), h(app.page ? "p" : "h1", null, text), more, alertLine(app));
}

/** What is shown until the table has let this screen in. */
export function entrance(app) {
  const { words, link } = app;
  if (link.state === "blocked") {
    const address = `${app.setup.localName}:${location.port}`;
    return notice(
      app,
      words.blocked,
      h("a.key.main", { href: `http://${address}/${location.hash}` }, address),
    );
  }
  if (link.state !== "shut") return notice(app, app.asking ? words.waiting : words.connecting);
  const watch = (event) => {
    event.preventDefault();
    app.typeCode(event.target.closest("form").querySelector("input").value.trim());
  };
  const field = h("input", { inputmode: "numeric", maxlength: 4, autocomplete: "off" });
  return notice(
    app,
    words.scan,
    h(
      "form.stack",
      null,
      h("label.stack", null, words.typeCode, field),
      h("button.key.main", { tap: watch }, words.watch),
      h("p.message", { role: "status" }, app.typedCode && words[link.reason]),
    ),
  );
}

export function seatPicker(app, players) {
  const seat = (each) => placeKey(app, each, () => claim(app, each));
  return [
    h("h2", null, app.words.pickSeat),
    h("div.places", null, players.filter((each) => "held" in each).map(seat)),
    h("button.key", { tap: () => app.choose("watching", "yes") }, art("eye"), h("b", null, app.words.watch)),
  ];
}

export function lobbyPage(app, { me, lobby: { places, why_not_start } }) {
  const { words } = app;
  const join = (place) => {
    const isOwn = place === me;
    if (!isOwn && !claim(app, place, { place: true, free: !place.name })) return;
    if (isOwn || !place.name || (place.nameless && !place.held)) askName(app);
  };
  const mayTap = (place) => (me ? place === me : !app.watching && !place.stand_in);
  const start = { tap: () => app.send({ type: "start" }), "aria-disabled": Boolean(why_not_start) && "true" };
  return h(
    "main.lobby",
    null,
    h("h2", null, !me && !app.watching ? words.pickPlace : words.joining),
    h(
      "div.places",
      { "data-count": places.length },
      places.map((place) => placeKey(app, place, mayTap(place) && (() => join(place)))),
    ),
    alertLine(app),
    me &&
      h(
        "button.key.main",
        start,
        h("span", null, h("b", null, words.start), h("small", null, why_not_start)),
      ),
  );
}

function placeKey(app, place, tap) {
  const { words } = app;
  const mine = place === app.page.me;
  const held = place.held && (tap && !isKnownHere(app, place) ? words.held : words.here);
  const note = mine ? (place.nameless ? words.addName : words.you) : place.stand_in ? words.standIn : held;
  return h(
    tap ? "button.place" : "div.place",
    { tap: tap || null, is: { mine, free: !place.name }, "data-colour": place.colour },
    who({ ...place, name: place.name || words.freePlace }),
    " ",
    note && h("small", null, note),
  );
}

function isKnownHere(app, player) {
  return player.held && ![app.key, ""].includes(keyOf(player));
}

/** A seat that another tab of this browser took needs no asking. Says whether the table was asked. */
function claim(app, player, more) {
  const known = isKnownHere(app, player);
  if (known) app.become(keyOf(player));
  else app.send({ type: "claim", number: player.seat, ...more });
  return !known && Boolean(app.sent);
}
