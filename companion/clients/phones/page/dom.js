// Builds elements, brings the page in line with them, and drops stray taps. Text is only ever a text node.

const SVG = "http://www.w3.org/2000/svg";
/** A tap this soon after its key appeared, moved or changed was meant for something else. */
const GLANCE_MS = 350;

let names = null;
let landing = null;

/** `h("p.note", {title: "x"}, "text")`. `tap` is a function, `is` has classes, and what is false is left out. */
export function h(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  const { tap, is = {}, ...rest } = attributes ?? {};
  classes.push(...Object.keys(is).filter((state) => is[state]));
  if (classes.length) element.className = classes.join(" ");
  element.onclick = tap ?? null;
  return filled(element, rest, children, withNamesKept);
}

export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS(SVG, tag), attributes, children, (child) => child);
}

function filled(element, attributes, children, prepare) {
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (value !== undefined && value !== null && value !== false) element.setAttribute(key, value);
  }
  element.append(...present(children).map(prepare));
  return element;
}

function present(children) {
  return children.flat(3).filter((child) => child || child === 0);
}

/** Sets the names that a browser which translates the page must leave alone. */
export function keepNames(list) {
  const escaped = list.filter(Boolean).map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  escaped.sort((one, other) => other.length - one.length);
  names = escaped.length ? new RegExp(`(^|\\P{L})(${escaped.join("|")})(?!\\p{L})`, "u") : null;
}

function withNamesKept(child) {
  if (typeof child !== "string" || !names?.test(child)) return child;
  const plain = (tag, attributes, parts) =>
    filled(document.createElement(tag), attributes, parts, (it) => it);
  const marked = (part, index) => (index % 3 === 2 ? plain("bdi", { translate: "no" }, [part]) : part);
  return plain("span", null, child.split(names).map(marked));
}

export function art(name, classes = "") {
  return svg("svg", { class: `art ${classes}`, "aria-hidden": "true" }, svg("use", { href: `#${name}` }));
}

/** A player's shape and name, in their colour. */
export function who(player) {
  return h("span.who", { "data-colour": player.colour }, art(player.shape), player.name);
}

/** How a number has changed since its owner's last turn: "−2". */
export function change(amount) {
  return (
    Boolean(amount) &&
    h("small.change", { is: { loss: amount < 0 } }, amount < 0 ? `−${-amount}` : `+${amount}`)
  );
}

/** The clock's ring, which the app burns down. */
export function ring() {
  const circle = (name) => svg("circle", { class: name, cx: 50, cy: 50, r: 44, pathLength: 100 });
  return svg(
    "svg",
    { class: "ring", viewBox: "0 0 100 100", "aria-hidden": "true" },
    circle(""),
    circle("left"),
  );
}

/** Changes only what differs, so that focus, and a finger on a key, stay where they are. */
export function fill(parent, ...children) {
  const wanted = present(children);
  wanted.forEach((fresh, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(fresh);
    else if (old.nodeName !== fresh.nodeName) old.replaceWith(fresh);
    else update(old, fresh);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function update(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  old.onclick = fresh.onclick;
  fill(old, [...fresh.childNodes]);
}

/** Notes which keys have just appeared, moved or changed, or with `all` counts every one as new. */
export function noteKeys(all = false) {
  for (const key of document.querySelectorAll("button, a, dialog")) {
    const words = key.tagName === "DIALOG" ? "" : (key.getAttribute("aria-label") ?? key.textContent);
    const looks = [words, key.getAttribute("aria-disabled"), key.offsetLeft, key.offsetTop].join();
    if (all || looks !== key.looks) Object.assign(key, { looks, readyAt: performance.now() + GLANCE_MS });
  }
}

addEventListener("pointerdown", (event) => {
  landing = event;
});

addEventListener(
  "click",
  (event) => {
    const key = event.target.closest("button, a") ?? event.target;
    const landed = landing && key.contains(landing.target) ? landing : event;
    landing = null;
    // A click from a keyboard has no `detail`, and no aim to go wrong.
    if (!event.detail || !(landed.timeStamp < key.readyAt)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
