// The socket to the table. It comes back by itself, and nothing is ever queued for later.

/** The close codes after which it stops trying, and the words for each. */
const TURNED_AWAY = { 4401: "wrongCode", 4403: "refused", 4429: "tooManyTries" };
const RETRY_MS = 300;
// Seconds. Silence is counted in pings, so that a page which was busy does not blame the network.
const [LEAST_PATIENCE, MOST_PATIENCE] = [3, 16];
/** How long a tap may be held up, beyond the usual round trip, before the table ignores it. */
const TAP_SECONDS = 2.5;

const seconds = () => performance.now() / 1000;
const within = (patience) => Math.min(MOST_PATIENCE, Math.max(LEAST_PATIENCE, Math.ceil(patience)));

export class Link {
  /**
   * `hello` makes the first message. `state` is "connecting", "online" or "offline"; "blocked" if the table
   * answers but no socket ever opens; or "shut", with a `reason` unless there was no code to try.
   */
  constructor(hello, hear, changed) {
    Object.assign(this, { hello, hear, changed, state: "connecting", attempt: 0, unopened: 0, roundTrip: 0 });
    // A page that was slow to load is on a slow link.
    this.patience = within(seconds());
    this.offsets = [0];
    setInterval(() => this.beat(), 1000);
    // A phone that has slept may hold a socket that died meanwhile.
    const woke = () => {
      const silent = Date.now() - this.heardAt > this.patience * 1000;
      if (!document.hidden && silent && this.state !== "shut") this.connect();
    };
    document.addEventListener("visibilitychange", woke);
    addEventListener("online", woke);
  }

  /** The table's own clock, as of the latest that it can have said. It is never ahead. */
  now() {
    return seconds() + Math.max(...this.offsets);
  }

  send(message) {
    this.socket.send(JSON.stringify({ ...message, until: this.now() + this.roundTrip + TAP_SECONDS }));
  }

  async connect(afterFailure = false) {
    const attempt = ++this.attempt;
    this.drop();
    if (!this.hello().code) return this.become("shut");
    if (this.state === "shut") this.become("connecting");
    // Browsers make each failed socket wait longer than the last, so after one a plain request looks first.
    while (afterFailure && !(await this.isReachable())) {
      this.unopened = 0;
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
      if (attempt !== this.attempt) return;
    }
    if (attempt !== this.attempt) return;
    if (this.state === "connecting" && ++this.unopened > 2) this.become("blocked");
    this.open(attempt);
  }

  open(attempt) {
    const socket = new WebSocket(`ws://${location.host}/ws`);
    Object.assign(this, { socket, silence: 0, pings: [], heard: [] });
    socket.onopen = () => {
      Object.assign(this, { silence: 0, unopened: 0 });
      socket.send(JSON.stringify(this.hello()));
      this.ping();
    };
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      Object.assign(this, { heardAt: Date.now(), silence: 0 });
      if (message.type === "pong") this.pong(message.clock);
      else this.hear(message);
    };
    socket.onclose = (event) => {
      this.drop();
      if (event.code in TURNED_AWAY) this.become("shut", TURNED_AWAY[event.code]);
      else setTimeout(() => attempt === this.attempt && this.connect(true), RETRY_MS);
    };
  }

  beat() {
    if (!this.socket) return;
    if (++this.silence <= this.patience) return this.socket.readyState === WebSocket.OPEN && this.ping();
    this.patience = within(2 * this.patience);
    this.connect(true);
  }

  ping() {
    this.pings.push(seconds());
    this.socket.send('{"type":"ping"}');
  }

  pong(clock) {
    this.roundTrip = seconds() - this.pings.shift();
    this.patience = within(2 + 2 * this.roundTrip);
    this.offsets = this.heard = [...this.heard.slice(-4), clock - seconds()];
    this.become("online");
  }

  async isReachable() {
    const request = new AbortController();
    const timer = setTimeout(() => {
      this.patience = within(2 * this.patience);
      request.abort();
    }, this.patience * 1000);
    const answer = await fetch("/", { method: "HEAD", signal: request.signal }).catch(() => null);
    clearTimeout(timer);
    return answer?.ok;
  }

  drop() {
    const { socket } = this;
    this.socket = null;
    if (socket) Object.assign(socket, { onopen: () => socket.close(), onmessage: null, onclose: null });
    // In Safari 15, closing a socket that is still connecting breaks every later one.
    if (socket?.readyState === WebSocket.OPEN) socket.close();
    if (this.state === "online") this.become("offline");
  }

  become(state, reason = "") {
    if (state === this.state && state !== "shut") return;
    Object.assign(this, { state, reason });
    this.changed();
  }
}
