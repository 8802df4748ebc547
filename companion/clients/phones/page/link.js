// The socket to the table. It comes back by itself, and nothing is ever queued for later.

const WRONG_CODE = 4401;
const PING_MS = 400;
/** Counted in beats rather than by the clock, so that a page which was busy does not blame the network. */
const MOST_SILENT_BEATS = 3;
const PROBE_MS = 1000;
const RETRY_MS = 300;

export class Link {
  /** `state` is "connecting", "online", "offline" or "refused". `hello` makes the first message. */
  constructor(hello, hear, changed) {
    Object.assign(this, { hello, hear, changed, state: "connecting", attempt: 0, heardAt: 0 });
    setInterval(() => this.check(), PING_MS);
    // A phone that has slept may hold a socket that died meanwhile.
    const woke = () => {
      if (!document.hidden && Date.now() - this.heardAt > MOST_SILENT_BEATS * PING_MS) this.connect();
    };
    document.addEventListener("visibilitychange", woke);
    addEventListener("online", woke);
    addEventListener("hashchange", () => this.connect());
    this.connect();
  }

  send(message) {
    if (this.state === "online") this.socket.send(JSON.stringify({ ...message, clock: this.clock }));
  }

  async connect() {
    const attempt = ++this.attempt;
    const failedBefore = attempt > 1 && this.state !== "online";
    this.drop();
    // Browsers make each failed socket wait longer than the last, so after one a plain request looks first.
    while (failedBefore && !(await isReachable())) {
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
      if (attempt !== this.attempt) return;
    }
    if (attempt === this.attempt) this.open(attempt);
  }

  open(attempt) {
    const socket = new WebSocket(`ws://${location.host}/ws`);
    Object.assign(this, { socket, asked: true, silentBeats: 0 });
    socket.onopen = () => {
      socket.send(JSON.stringify(this.hello()));
      this.ping();
    };
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      Object.assign(this, { heardAt: Date.now(), silentBeats: 0 });
      if (message.type !== "pong") return this.hear(message);
      Object.assign(this, { clock: message.clock, asked: false });
      this.become("online");
    };
    socket.onclose = (event) => {
      this.drop();
      if (event.code === WRONG_CODE) this.become("refused");
      else setTimeout(() => attempt === this.attempt && this.connect(), RETRY_MS);
    };
  }

  check() {
    if (!this.socket) return;
    if (!this.asked) this.ping();
    else if (++this.silentBeats >= MOST_SILENT_BEATS) this.connect();
  }

  ping() {
    this.asked = true;
    this.socket.send('{"type":"ping"}');
  }

  drop() {
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = null;
    if (this.state === "online") this.become("offline");
  }

  become(state) {
    if (state === this.state) return;
    this.state = state;
    this.changed();
  }
}

async function isReachable() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PROBE_MS);
  try {
    return (await fetch("/", { method: "HEAD", signal: patience.signal })).ok;
  } catch {
    return false;
  }
}
