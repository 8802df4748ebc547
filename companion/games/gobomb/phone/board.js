// The board of Go Bomb!: the players round Boomy and his timer or fuse, and the row as it resolves.

import { art, change, h, ring, svg, who } from "./dom.js";

/** Remembering what has been played is part of the game. */
export const FORGETS = true;
const [HOP_MS, LEAP_MS] = [260, 750];

export function board(game, me, words) {
  const { phase, seats, last_round, counted, boom } = game.board;
  const holder = phase === "playing" && (counted?.[0] ?? game.board.holder);
  const played = (each) =>
    h(
      "li",
      { "data-colour": game.players[each.seat - 1]?.colour, "data-art": each.card },
      art(game.players[each.seat - 1]?.shape ?? "circle"),
      art(each.card),
      h("b", null, each.title),
      " ",
      h("span", null, each.did),
    );
  return h(
    "div.round-table",
    { "data-count": seats.length },
    h("div.stage.panel", { is: { boom } }, bomb(game, words), h("ol.played", null, last_round.map(played))),
    seats.map((each) => place(game, each, each.seat === holder, each.seat === me?.seat, words)),
  );
}

/** Gives the board at each beat of a round or of the totals, starting from the one that was on show. */
export function frames(earlier, after, beats) {
  if (!beats.some((beat) => ["RoundEnded", "TotalsBegin"].includes(beat.event?.type))) return [];
  const [holder, timer] = earlier.counted ?? [earlier.holder, earlier.timer];
  let board = { ...earlier, holder, timer, counted: null, last_round: [], timer_help: "" };
  const seat = (number, more) => ({
    seats: board.seats.map((each) => (each.seat === number ? { ...each, ...more(each) } : each)),
  });
  const laid = (event) => seat(event.seat, () => ({ card: event.card }));
  const changes = {
    CardPlayed: laid,
    CardRevealed: laid,
    CardActed: () => ({ last_round: after.last_round.slice(0, board.last_round.length + 1) }),
    BoomyMoved: ({ target }) => ({ holder: target }),
    BoomyJumped: ({ target }) => ({ holder: target, leaps: true }),
    TimeBurned: ({ timer }) => ({
      timer,
      mood: timer > 2 ? "boomy" : timer > 1 ? "boomy-worried" : "boomy-panicked",
    }),
    FuseBurned: ({ fuse }) => ({ fuse }),
    HeldBreath: () => ({ mood: "boomy-panicked" }),
    Exploded: (event) => ({ boom: true, hit: [event.seat, event.shrapnel] }),
    FuseRevealed: ({ length }) => ({
      boom: false,
      mood: "boomy-spent",
      fuse: { shortest: length, longest: length, burned: length },
    }),
    FuseDrawn: () => ({ ...after }),
    TotalsBegin: () => ({
      phase: "scoring",
      boom: false,
      hit: [],
      last_round: [],
      seats: after.seats.map((each) => ({
        ...each,
        total: null,
        values: [],
        help: earlier.seats[each.seat - 1].help,
      })),
    }),
    TokenShown: (event) => seat(event.seat, (own) => ({ values: [...own.values, event.value] })),
    TotalShown: (event) => seat(event.seat, () => ({ total: after.seats[event.seat - 1].total })),
  };
  const told = beats.filter((beat) => beat.event?.type !== "Won");
  return told.map(({ event, seconds, seats }) => {
    board = { ...board, ...changes[event?.type]?.(event) };
    return { seconds, board, shakes: event?.type === "Exploded" ? seats : [] };
  });
}

let wasAt = null;

/** Flies Boomy from where he was last drawn. */
export function drawn(root, _beats, calm) {
  const boomy = root.querySelector(".seat .boomy");
  const [from, to] = [wasAt, boomy?.parentNode.getBoundingClientRect()];
  wasAt = to;
  if (!from || !to || calm || !root.querySelector(".telling")) return;
  const [across, down, leaps] = [from.x - to.x, from.y - to.y, boomy.classList.contains("leaps")];
  if (Math.abs(across) + Math.abs(down) < to.height) return;
  const at = (share, size) => ({
    transform: `translate(${across * share}px, ${down * share}px) scale(${size})`,
  });
  boomy.animate([at(1, 1), at(0.5, leaps ? 3.5 : 1.4), at(0, 1)], leaps ? LEAP_MS : HOP_MS);
}

function bomb(game, words) {
  const { phase, mood, fuse, counted, boom, progress, timer_help } = game.board;
  const timer = counted?.[1] ?? game.board.timer;
  const live = phase === "playing";
  const count = !live ? "" : boom ? words.boom : fuse ? fuseLeft(fuse) : String(timer);
  const label = !live || boom ? count : fuse ? timer_help || words.fuse : `${words.timer} ${timer}`;
  const ringed = game.rings.some(([seat, what]) => !seat && what === "timer");
  return h(
    "div.bomb",
    { role: "img", "aria-label": [label, progress].filter(Boolean).join(". ") },
    h("div.face", { is: { ringed } }, face(live && !boom ? mood : "boomy-spent", count, game.clock?.strict)),
    live && fuse && cord(fuse),
    h("small", null, progress),
  );
}

/** What may be left of it, or once it has burned through, how long it was. */
function fuseLeft({ shortest, longest, burned }) {
  if (shortest === longest) return String(burned < longest ? longest - burned : longest);
  return burned < longest ? [...new Set([Math.max(1, shortest - burned), longest - burned])].join("–") : "0";
}

/** One picture, so that it fills whatever room is left. */
function face(mood, text, timed) {
  const size = text.length > 1 ? 62 : 104;
  const [width, inset] = [110 + 0.6 * size * text.length, timed ? 17 : 0];
  const clock = timed && ring();
  for (const side of timed ? ["width", "height"] : []) clock.setAttribute(side, 100);
  return svg(
    "svg",
    { viewBox: `0 0 ${width} 100` },
    clock,
    svg("use", { href: `#${mood}`, x: inset, y: inset, width: 100 - 2 * inset, height: 100 - 2 * inset }),
    svg("text", { x: 106, y: 50 + 0.36 * size, "font-size": size }, text),
  );
}

/** What has burned, what is certainly left, and the stretch where it may go off. */
function cord({ shortest, longest, burned }) {
  const length = (_, index) =>
    h(
      "i",
      { is: { burned: index < burned, risky: index >= Math.max(burned, shortest) } },
      index === burned && art("burst"),
    );
  return h("div.cord", null, Array.from({ length: longest }, length));
}

function place(game, own, holds, mine, words) {
  const { phase, hit = [], leaps, tally } = game.board;
  const player = game.players[own.seat - 1];
  const ringed = (what) => game.rings.some(([seat, spot]) => seat === own.seat && spot === what);
  const count = (picture, what) =>
    own[what] > 0 &&
    h(
      "span",
      { is: { ringed: ringed(what) } },
      art(picture),
      own[what],
      change(game.changes[own.seat]?.[what]),
    );
  const values = tally?.seat === own.seat ? tally.values : own.values;
  const sum = values.length ? values.reduce((one, other) => one + other) : own.total;
  const isDown = own.card === "face-down";
  const card =
    own.card && h("i.laid", { is: { down: isDown }, "data-art": own.card }, art(isDown ? "fuse" : own.card));
  const score = [
    values.map((value) => h("i.value", null, value)),
    sum === null ? own.entered && art("check") : h("b", null, sum),
  ];
  return h(
    "div.seat.panel",
    {
      is: { acting: own.seat === game.acting, out: own.out, hit: hit.includes(own.seat), mine },
      "data-colour": player.colour,
      role: "img",
      "aria-label": own.help,
    },
    who(player),
    h(
      "span.has",
      null,
      h("span.perch", null, holds && art("boomy", leaps ? "boomy leaps" : "boomy")),
      phase === "playing" ? card : !own.out && score,
      (own.out || own.late) && h("em", null, own.out ? words.out : words.late),
    ),
    h("span.taken", null, count("burst", "explosions"), count("shrapnel", "shrapnel")),
  );
}
