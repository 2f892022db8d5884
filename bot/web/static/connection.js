//# allFunctionsCalledOnLoad
// Signing in, and a socket that notices when it is dead and comes back.

/** @import {Message, Request} from "./protocol.js" */
/** @typedef {"open" | "slow" | "reconnecting" | "oldLink" | "signedOut" | "tooManyTabs"} State */

/** @type {Record<number, State>} */
const FINAL_CLOSES = { 4401: "signedOut", 4429: "tooManyTabs" };
const SLOW_MS = 1500;
const PATIENCE_MS = 8000;
const DISTANT_MS = 100; // beyond this round trip, the server is asked to look a move further ahead
const REMOTE_MS = 300; // and beyond this, two, for a while after moves have overlapped
const HURRY_MS = 15000;
const FIRST_PING_MS = 200;
const PING_MS = 20000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {State} */
  #state = "reconnecting";
  /** @type {Map<number, {request: Request, sentAt: number}>} */
  #unanswered = new Map();
  /** @type {number[]} */
  #timers = [];
  #lastId = 0;
  #roundTrip = 0;
  #hurriedUntil = 0;
  #ahead = 0;
  #retryMs = FIRST_RETRY_MS;
  #secret = location.hash.slice(1);
  #onMessage;
  #onState;

  /**
   * @param {(message: Message) => void} onMessage
   * @param {(state: State) => void} onState
   */
  constructor(onMessage, onState) {
    this.#onMessage = onMessage;
    this.#onState = onState;
    history.replaceState(null, "", location.pathname + location.search);
    // A new link that differs only in its secret does not load the page again by itself.
    addEventListener("hashchange", () => location.reload());
    addEventListener("online", () => this.#check());
    addEventListener("offline", () => this.#socket && this.#lose());
    document.addEventListener("visibilitychange", () => this.#check());
  }

  get open() {
    return this.#state === "open" || this.#state === "slow";
  }

  async connect() {
    this.#stopTimers();
    if (this.#secret && !(await this.#signIn())) return;
    const address = new URL(`socket${location.search}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#socket?.close();
    const socket = new WebSocket(address);
    this.#socket = socket;
    socket.onmessage = ({ data }) => socket === this.#socket && this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => socket === this.#socket && this.#lose(FINAL_CLOSES[code]);
    this.#after(PATIENCE_MS, () => this.#lose());
  }

  /**
   * @param {Request} request
   * @returns {number} The id that its answer will carry.
   */
  send(request) {
    const id = ++this.#lastId;
    this.#socket?.send(JSON.stringify({ id, ...request }));
    if (request.do === "press") {
      // It may wait for a long search, so a ping tests the line in its place.
      if (!this.#unanswered.size) this.#watch(SLOW_MS);
      return id;
    }
    this.#unanswered.set(id, { request, sentAt: performance.now() });
    if (this.#unanswered.size === 1) this.#watch();
    if ("after" in request && request.after) {
      this.#hurriedUntil = performance.now() + HURRY_MS;
      this.#lookAhead();
    }
    return id;
  }

  async #signIn() {
    const response = await fetch("sign-in", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ secret: this.#secret }),
    }).catch(() => null);
    if (response?.ok) this.#secret = "";
    else this.#lose(response?.status === 403 ? "oldLink" : undefined);
    return response?.ok;
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "done") this.#answered(message.id);
    if (message.type === "view" && message.answers) this.#answered(message.answers);
    // After a hello alone, the board on screen may still be an old one.
    const opening = !this.open && message.type !== "hello";
    if (opening) this.#become("open");
    this.#onMessage(message);
    // A moment later, or drawing the board would be timed as part of the round trip.
    if (opening) this.#watch(FIRST_PING_MS);
  }

  /** @param {number} id */
  #answered(id) {
    const sent = this.#unanswered.get(id);
    if (!sent) return;
    this.#unanswered.delete(id);
    this.#retryMs = FIRST_RETRY_MS;
    this.#become("open");
    this.#watch();
    const took = performance.now() - sent.sentAt;
    // A late answer may come from a busy server, which must not be given more work. A ping tells.
    if (sent.request.do === "ping") this.#roundTrip = took;
    else if (took > Math.max(2 * this.#roundTrip, DISTANT_MS)) this.send({ do: "ping" });
    this.#lookAhead();
  }

  /** A second move ahead costs the server eight times the first, so it is only for quick fingers. */
  #lookAhead() {
    const hurried = this.#roundTrip > REMOTE_MS && performance.now() < this.#hurriedUntil;
    const moves = Number(this.#roundTrip > DISTANT_MS) + Number(hurried);
    if (moves === this.#ahead) return;
    this.#ahead = moves;
    this.send({ do: "ahead", moves });
  }

  /** A socket can die with no event, so silence is tested, and an answer has a deadline. */
  #watch(pingMs = PING_MS) {
    this.#stopTimers();
    if (!this.#unanswered.size) {
      this.#after(pingMs, () => this.send({ do: "ping" }));
      return;
    }
    this.#after(SLOW_MS, () => this.#become("slow"));
    this.#after(PATIENCE_MS, () => this.#lose());
  }

  #check() {
    if (document.hidden) return;
    if (this.open) this.send({ do: "ping" });
    else if (this.#state === "reconnecting" && this.#timers.length) this.connect();
  }

  /** @param {State} state */
  #lose(state = "reconnecting") {
    this.#stopTimers();
    this.#socket?.close();
    this.#socket = null;
    this.#unanswered.clear();
    this.#lastId = 0;
    this.#roundTrip = 0;
    this.#ahead = 0;
    this.#state = state;
    this.#onState(state);
    if (state !== "reconnecting") return;
    // At random, so that a restart is not met by every page at once.
    this.#after(this.#retryMs * (0.5 + Math.random() / 2), () => this.connect());
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
  }

  /** @param {State} state */
  #become(state) {
    if (state === this.#state) return;
    this.#state = state;
    this.#onState(state);
  }

  /**
   * @param {number} ms
   * @param {() => unknown} act
   */
  #after(ms, act) {
    this.#timers.push(setTimeout(act, ms));
  }

  #stopTimers() {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
  }
}
