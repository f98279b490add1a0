// The live socket. It notices when it has been cut, even silently, and connects again. docs/guides/page.md has the messages.

import { listener } from "./account.js";
import { UNREACHABLE, query, refusal } from "./api.js";

// In seconds. The server sends something every second.
const SILENT_WHEN_CUT = 4;
const TO_CONNECT = 15;
const BETWEEN_TRIES = 3; // also time enough to say that the connection is lost
const GIVE_UP = 600;
const BACKLOG = 160_000; // bytes: five seconds of microphone, past which a slow network loses sound and not time

export class Connection {
  #on;
  #socket = null;
  #watch = setInterval(() => this.#check(), 1000);
  #quiet = 0; // ticks are counted and not time, so that a page that was frozen does not blame the network
  #lostFor = null; // seconds, while the connection is lost
  #sessionId;
  isReady = false;

  /** `on` has the callbacks `ready`, `message`, `sound`, `lost` and `failed`. */
  constructor(on) {
    this.#on = on;
    this.#open();
  }

  get isLost() {
    return this.#lostFor !== null;
  }

  send(message) {
    if (this.#isOpen) this.#socket.send(JSON.stringify(message));
  }

  sendSound(pcm) {
    if (this.#isOpen && this.#socket.bufferedAmount < BACKLOG) this.#socket.send(pcm);
  }

  close() {
    clearInterval(this.#watch);
    this.#drop();
  }

  get #isOpen() {
    return this.isReady && this.#socket.readyState === WebSocket.OPEN;
  }

  #open() {
    const wait = new URLSearchParams(location.search).get("wait");
    const fields = query({ listener: listener(), session_id: this.#sessionId, wait, progress: true });
    this.#quiet = 0;
    this.#socket = Object.assign(new WebSocket(`${location.origin.replace("http", "ws")}/live?${fields}`), {
      binaryType: "arraybuffer",
      onmessage: ({ data }) => {
        this.#quiet = 0;
        if (typeof data === "string") this.#receive(JSON.parse(data));
        else this.#on.sound(data);
      },
      onclose: () => this.#lose(),
    });
  }

  #receive(message) {
    this.#sessionId = message.session_id ?? this.#sessionId;
    if (message.type === "ready") {
      [this.isReady, this.#lostFor] = [true, null];
      this.#on.ready();
    } else if (this.isReady) {
      this.#on.message(message);
    } else if (message.type === "error" && !(this.isLost && message.status === 503)) {
      this.#on.failed(refusal(message));
    }
  }

  #check() {
    if (this.isLost && ++this.#lostFor > GIVE_UP) return this.#on.failed(new Error(UNREACHABLE));
    this.#quiet++;
    if (!this.#socket && this.#quiet >= BETWEEN_TRIES) this.#open();
    else if (this.#quiet > (this.isReady || this.isLost ? SILENT_WHEN_CUT : TO_CONNECT)) this.#lose();
  }

  #lose() {
    const wasReady = this.isReady;
    this.#drop();
    if (wasReady) {
      this.#lostFor = 0;
      this.#on.lost();
    } else if (!this.isLost) {
      this.#on.failed(new Error(UNREACHABLE));
    }
  }

  #drop() {
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    [this.#socket, this.isReady, this.#quiet] = [null, false, 0];
  }
}
