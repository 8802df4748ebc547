// Taking a seat in a game, or a place while people join.

import { art, h, who } from "./dom.js";
import { recall, remember } from "./memory.js";
import { askName } from "./sheets.js";

export function seatPicker(app, seats) {
  const seat = (each) => {
    const why = each.held && app.words.heldWhy;
    const sit = () => app.send({ type: "sit", seat: each.seat });
    return h("button.place", app.guarded(why, sit), who(each), each.held && h("small", null, app.words.held));
  };
  return h(
    "section.picker",
    null,
    h("h2", null, app.words.pickSeat),
    h("div.places", null, seats.map(seat)),
    h("button.row", { tap: () => app.watch(true) }, art("eye"), app.words.watch),
  );
}

export function lobby(app, { me, lobby: { places, why_not_start } }) {
  const { words } = app;
  const place = (each) => {
    const mine = each.seat === me?.seat;
    const note = mine ? words.you : each.held ? words.held : each.stand_in && words.standIn;
    const why = each.held && words.heldWhy;
    const attributes = me || each.stand_in ? { disabled: "" } : app.guarded(why, () => join(app, each));
    const label = who({ ...each, name: each.name || words.freePlace });
    const is = { mine, free: !each.name };
    return h("button.place", { ...attributes, is }, label, note && h("small", null, note));
  };
  const start = app.guarded(why_not_start, () => app.send({ type: "start" }));
  return h(
    "main.lobby",
    null,
    !me && h("h2", null, words.pickPlace),
    h("div.places", null, places.map(place)),
    me && h("button.key.main", start, h("b", null, words.start), h("small", null, why_not_start)),
  );
}

function join(app, place) {
  const send = (name) => app.send({ type: "join", place: place.seat, free: !place.name, name });
  if (place.named) return send("");
  askName(app, recall("name"), (name) => {
    remember("name", name);
    send(name);
  });
}
