// The board of Race to the Boom: a panel for each nation, with one's own last and largest.

import { art, change, h, who } from "./dom.js";

const AGENTS = ["engineer", "treasurer", "general", "strategist"];
const BLOCKS = 6;
const HITS = ["WallHit", "GoldTaken", "AgentCaptured"];
export const ASIDE = ["pass", "withdraw"];

export function board(game, me, words) {
  const { nations } = game.board;
  const after = me?.seat ?? 0;
  const clockwise = [...nations.slice(after), ...nations.slice(0, after)];
  return clockwise.map((each) => nation(game, each, !me || each.seat === me.seat, words));
}

/** The actions of this turn, for beside the headline. */
export function badge(game) {
  const pip = (left) => h("i", { is: { left } });
  return h("span.pips", null, game.board.pips.map(pip));
}

/** Shakes a nation that has been hit. */
export function drawn(root, beats, calm) {
  const hit = beats.find((beat) => HITS.includes(beat.event?.type));
  const shake = [0, -0.4, 0.3, -0.15, 0].map((aside) => ({ transform: `translateX(${aside}em)` }));
  if (hit && !calm) root.querySelector(`[data-seat="${hit.event.target}"]`)?.animate(shake, 400);
}

function nation(game, own, large, words) {
  const player = game.players[own.seat - 1];
  const changes = game.changes[own.seat] ?? {};
  const ringed = (...spots) => game.rings.some(([seat, what]) => seat === own.seat && spots.includes(what));
  const count = (what, ...pictures) =>
    h(
      `span.${what}`,
      null,
      pictures,
      h("b", { is: { ringed: ringed(what) } }, own[what]),
      change(changes[what]),
    );
  const blocks = Array.from({ length: BLOCKS }, (_, index) => h("i", { is: { built: index < own.wall } }));
  const standing = { general: own.guard, strategist: own.volley };
  const agent = (name) => {
    const state = standing[name] ? "stands" : own.agents.includes(name) ? "" : "absent";
    return art(name, changes[name] < 0 ? "lost" : state);
  };
  const against = game.players[own.compass - 1];
  const flag = !own.in_game ? words.out : own.can_win ? words.canWin : own.at_risk && words.atRisk;
  return h(
    "div.nation.panel",
    {
      is: { large, acting: own.seat === game.acting, out: !own.in_game, open: !own.wall, close: own.can_win },
      "data-colour": player.colour,
      "data-seat": own.seat,
      role: "img",
      "aria-label": [game.picture[own.seat - 1], flag].filter(Boolean).join(", "),
    },
    h("span.name", null, who(player), flag && h("em", null, flag)),
    own.in_game && [
      count("wall", h("span.blocks", null, blocks)),
      count("gold", art("coin")),
      h(
        "span.agents",
        { is: { ringed: ringed(...AGENTS, "standing", "compass") } },
        against && h("span.compass", { "data-colour": against.colour }, art("hexagon"), art(against.shape)),
        AGENTS.map(agent),
      ),
      h("progress", { value: own.progress }),
    ],
  );
}
