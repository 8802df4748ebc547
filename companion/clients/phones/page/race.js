// The board of Race to the Boom: a row for each nation, with one's own last and largest.

import { art, h, who } from "./dom.js";

const AGENTS = ["engineer", "treasurer", "general", "strategist"];
const BLOCKS = 6;
export const ASIDE = ["pass", "withdraw"];

export function board(game, me, words) {
  const { nations } = game.board;
  const after = me?.seat ?? 0;
  const clockwise = [...nations.slice(after), ...nations.slice(0, after)];
  return clockwise.map((each) => nation(game, each, each.seat === me?.seat || nations.length === 2, words));
}

/** The actions of this turn, for beside the headline. */
export function badge(game) {
  return h(
    "span.pips",
    null,
    game.board.pips.map((left) => h("i", { is: { left } })),
  );
}

function nation(game, own, large, words) {
  const player = game.players[own.seat - 1];
  const blocks = Array.from({ length: BLOCKS }, (_, index) => h("i", { is: { built: index < own.wall } }));
  const standing = { general: own.guard, strategist: own.volley };
  const agent = (name) => art(name, standing[name] ? "standing" : own.agents.includes(name) ? "" : "absent");
  const against = game.players[own.compass - 1];
  return h(
    "div.nation",
    {
      is: { large, acting: own.seat === game.turn, out: !own.in_game, open: !own.wall, close: own.can_win },
      "data-colour": player.colour,
      role: "img",
      "aria-label": game.picture[own.seat - 1],
    },
    h("span.name", null, who(player), own.can_win && h("em", null, words.canWin)),
    h("span.wall", null, blocks, h("b", null, own.wall)),
    h("span.agents", null, against && compass(against), AGENTS.map(agent)),
    h("span.gold", null, h("b", null, own.in_game ? own.gold : words.out), art("coin")),
    h("progress", { value: own.progress }),
  );
}

function compass(against) {
  return h("span.compass", { "data-colour": against.colour }, art("hexagon"), art(against.shape));
}
