// Builds elements, and brings the page in line with them. Text is only ever a text node.

const SVG = "http://www.w3.org/2000/svg";

/** `h("p.note", {title: "x"}, "text")`. The attribute `tap` is a function, and false ones are left out. */
export function h(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  const { tap, is = {}, ...rest } = attributes ?? {};
  classes.push(...Object.keys(is).filter((state) => is[state]));
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(rest)) {
    if (value !== undefined && value !== null && value !== false) element.setAttribute(key, value);
  }
  element.onclick = tap ?? null;
  element.append(...children.flat(2).filter((child) => child || child === 0));
  return element;
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children.filter(Boolean));
  return element;
}

export function art(name, classes = "") {
  return svg("svg", { class: `art ${classes}`, "aria-hidden": "true" }, svg("use", { href: `#${name}` }));
}

/** A player's shape and name, in their colour. */
export function who(player) {
  return h("span.who", { "data-colour": player.colour }, art(player.shape), h("bdi", null, player.name));
}

/** Changes only what differs, so that focus, and a finger on a key, stay where they are. */
export function fill(parent, ...children) {
  const wanted = children.flat(2).filter(Boolean);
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
