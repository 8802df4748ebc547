// What the tests ask of the page, in any browser. It finds things by their roles and words.
// biome-ignore-all lint/performance/useDomNodeTextContent: only what is drawn counts

const ROLES = {
  button: "button",
  link: "a",
  heading: "h1, h2",
  img: "[role=img]",
  textbox: "input",
  listitem: "li",
  alert: "[role=alert]",
  status: "[role=status]",
  timer: "[role=timer]",
};
const front = () => document.querySelector("dialog[open]") ?? document.getElementById("app");
const spaced = (text) => text.replace(/\s+/g, " ").trim();
const nameOf = (element) => spaced(element.getAttribute("aria-label") ?? element.innerText);
const all = (role) =>
  [...front().querySelectorAll(ROLES[role])].filter((each) => each.getClientRects().length);

let taps = 0;
addEventListener("click", () => taps++);

window.probe = {
  wasTapped: () => taps > 0,

  /** Gives where to tap, once the key has been there for a glance and the table has answered the last tap. */
  aim(role, words) {
    const named = all(role).filter((each) => nameOf(each).includes(words));
    const key = named.find((each) => nameOf(each) === words) ?? named[0];
    if (!key || performance.now() < key.readyAt || document.querySelector("[aria-busy]")) return null;
    taps = 0;
    key.scrollIntoView({ block: "center" });
    const { x, y, width, height } = key.getBoundingClientRect();
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
  },

  read: () => ({
    text: spaced(front().innerText),
    title: nameOf(front().querySelector(ROLES.heading) ?? front()),
    busy: Boolean(document.querySelector("[aria-busy]")),
    sheet: front().tagName === "DIALOG",
    pictures: Object.fromEntries(all("img").map((each) => [nameOf(each), spaced(each.innerText)])),
    keys: all("button")
      .filter((each) => !each.hasAttribute("aria-disabled"))
      .map(nameOf),
    pressed: all("button")
      .filter((each) => each.getAttribute("aria-pressed") === "true")
      .map(nameOf),
    ...Object.fromEntries(["alert", "status", "timer"].map((role) => [role, all(role).map(nameOf).join("")])),
  }),

  /** Lists what runs off the screen or out of its box, keys that are small or nameless, and broken words. */
  faults(mustFit) {
    const root = document.documentElement;
    const spills = (box) => {
      const outer = box.getBoundingClientRect();
      const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
      const range = document.createRange();
      while (walker.nextNode()) {
        if (walker.currentNode.parentNode.closest(".unseen, svg")) continue;
        range.selectNode(walker.currentNode);
        for (const { left, right, top, bottom, height } of range.getClientRects()) {
          const [above, below] = [outer.top - top, bottom - outer.bottom];
          if (left < outer.left - 1 || right > outer.right + 1 || Math.max(above, below) > height / 5)
            return true;
        }
      }
      return false;
    };
    const breaksAWord = (box) => {
      const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
      const range = document.createRange();
      while (walker.nextNode()) {
        if (walker.currentNode.parentNode.closest(".unseen")) continue;
        for (const { 0: word, index } of walker.currentNode.data.matchAll(/\p{L}+/gu)) {
          range.setStart(walker.currentNode, index);
          range.setEnd(walker.currentNode, index + word.length);
          if (word.length <= 11 && range.getClientRects().length > 1) return true;
        }
      }
      return false;
    };
    const found = (what, selector, isWrong) =>
      [...front().querySelectorAll(selector)]
        .filter((each) => each.offsetWidth && isWrong(each))
        .map((each) => `${what}: ${nameOf(each)}`);
    return [
      root.scrollWidth > innerWidth && "it scrolls sideways",
      mustFit && root.scrollHeight > innerHeight + 1 && `it is ${root.scrollHeight} px high`,
      ...found(
        "small",
        "button, a",
        (key) => Math.min(key.offsetWidth, key.offsetHeight) < 48 || !nameOf(key),
      ),
      ...found("spills", "button, .panel, .board, .card, .bar, .standings li", spills),
      ...found("broken", "bdi, button", breaksAWord),
    ].filter(Boolean);
  },
};
