// The board of Go Bomb!: Boomy and the count, each player's place, and the row as it resolves.

import { art, h, svg, who } from "./dom.js";

export function board(game, _me, words) {
  const { phase, timer, holder, seats, last_round, progress, boom } = game.board;
  const live = phase === "playing";
  const mood = !live ? "boomy-spent" : timer > 2 ? "boomy" : timer === 2 ? "boomy-worried" : "boomy-panicked";
  const played = (each) =>
    h(
      "li",
      { "data-colour": game.players[each.seat - 1]?.colour, "data-art": each.card },
      art(each.card),
      h("small", null, each.title),
    );
  return [
    h(
      "div.bomb",
      { is: { boom }, role: "img", "aria-label": live ? `${words.timer} ${timer}. ${progress}` : progress },
      h("small.progress", null, progress),
      h("div.face", null, boom ? face("boomy-spent", words.boom) : face(mood, live ? String(timer) : "")),
      h("ol.played", null, last_round.map(played)),
    ),
    h(
      "div.seats",
      null,
      seats.map((each) => place(game, each, live && each.seat === holder)),
    ),
  ];
}

/** Gives the board at each beat of a round or of the totals, so that no ending is told before the table's. */
export function frames(before, { beats, board: after }) {
  if (!beats.some((beat) => ["CardActed", "TotalShown"].includes(beat.event?.type))) return [];
  let board = { ...before.board, last_round: [] };
  const changed = (seat, change) =>
    board.seats.map((each) => (each.seat === seat ? { ...each, ...change } : each));
  const changes = {
    CardPlayed: ({ seat, card }) => ({ seats: changed(seat, { card }) }),
    CardRevealed: ({ seat, card }) => ({ seats: changed(seat, { card }) }),
    CardActed: () => ({ last_round: after.last_round.slice(0, board.last_round.length + 1) }),
    BoomyMoved: ({ target }) => ({ holder: target }),
    TimeBurned: ({ timer }) => ({ timer }),
    Exploded: () => ({ boom: true }),
    TotalShown: ({ seat }) => ({ seats: changed(seat, { shown: String(after.seats[seat - 1].total) }) }),
  };
  const told = beats.filter((beat) => beat.event?.type !== "Won");
  return told.map(({ event, seconds }) => {
    board = { ...board, ...changes[event?.type]?.(event) };
    return { seconds, board };
  });
}

/** One picture, so that it fills whatever room is left. */
function face(mood, text) {
  const width = 100 + (text.length > 1 ? 230 : 70 * text.length);
  return svg(
    "svg",
    { viewBox: `0 0 ${width} 100` },
    svg("use", { href: `#${mood}`, width: 100, height: 100 }),
    svg("text", { x: 108, y: 86, "font-size": text.length > 1 ? 70 : 100 }, text),
  );
}

function place(game, own, holds) {
  const player = game.players[own.seat - 1];
  const count = (picture, number) => number > 0 && h("span", null, art(picture), number);
  const laid =
    own.card === "face-down"
      ? h("i.laid.down", null, "?")
      : own.card && h("i.laid", { "data-art": own.card }, art(own.card));
  return h(
    "div.seat",
    {
      is: { holds, acting: own.seat === game.turn, out: own.out },
      "data-colour": player.colour,
      role: "img",
      "aria-label": own.help,
    },
    who(player),
    h(
      "span.has",
      null,
      holds && art("boomy", "boomy"),
      laid,
      own.shown ? h("b", null, own.shown) : own.entered && art("check"),
    ),
    h("span.taken", null, count("burst", own.explosions), count("shrapnel", own.shrapnel)),
  );
}
