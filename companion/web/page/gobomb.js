// The board of Go Bomb!: Boomy and the count, each player's place, and the row as it resolves.

import { art, h, who } from "./dom.js";

export function board(game, _me, words) {
  const { timer, holder, seats, last_round, progress, boom } = game.board;
  const mood = boom ? "burst" : timer > 2 ? "boomy" : timer === 2 ? "boomy-worried" : "boomy-panicked";
  const count = h("b", null, boom ? words.boom : timer);
  const played = (each) =>
    h(
      "li",
      { "data-colour": game.players[each.seat - 1]?.colour },
      art(each.card),
      h("small", null, each.title),
    );
  return [
    h(
      "div.bomb",
      { is: { boom }, role: "img", "aria-label": `${words.timer} ${timer}. ${progress}` },
      h("div.face", null, art(mood), count),
      h("ol.played", null, last_round.map(played)),
      h("small.progress", null, progress),
    ),
    h(
      "div.seats",
      null,
      seats.map((each) => place(game, each, each.seat === holder)),
    ),
  ];
}

/** Gives the board at each beat of a round, so that the page tells its ending no sooner than the table. */
export function frames(before, { beats, board: after }) {
  if (!beats.some((beat) => beat.event?.type === "CardActed")) return [];
  let board = { ...before.board, last_round: [] };
  return beats.map(({ event, seconds }) => {
    const change = {
      CardActed: { last_round: after.last_round.slice(0, board.last_round.length + 1) },
      BoomyMoved: { holder: event?.target },
      TimeBurned: { timer: event?.timer },
      Exploded: { boom: true },
    };
    board = { ...board, ...change[event?.type] };
    return { seconds, board };
  });
}

function place(game, own, holds) {
  const player = game.players[own.seat - 1];
  const count = (picture, number) => number > 0 && h("span", null, art(picture), number);
  const laid =
    own.card === "face-down" ? h("i.laid.down", null, "?") : own.card && h("i.laid", null, art(own.card));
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
      count("burst", own.explosions),
      count("shrapnel", own.shrapnel),
      own.entered && art("check"),
    ),
  );
}
