// One hands-free briefing: the socket, the microphone and the player. docs/speech.md has the messages.

import { UNREACHABLE } from "./api.js";
import { listen } from "./microphone.js";
import { Player } from "./player.js";

const REPORT = 200; // milliseconds between reports of how much has been played
const BACKLOG = 160_000; // bytes: five seconds of microphone, past which a slow network loses sound and not time

export class Live {
  #on;
  #socket;
  #player = new Player();
  #ending = new AbortController();
  #reports = setInterval(() => this.#report(), REPORT);
  #early = [{ type: "turn" }]; // messages that wait for the server to be ready; null once it is
  #reply = null;
  #flags = { speaking: false, hearing: false, paused: false, typing: false, deaf: false };

  /** `on` has the callbacks `reply`, `state` and `problem`. */
  constructor(on) {
    this.#on = on;
    // The page's own query names the listener, and may set the wait.
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    this.#socket = Object.assign(new WebSocket(`${scheme}://${location.host}/live${location.search}`), {
      binaryType: "arraybuffer",
      onmessage: ({ data }) => (typeof data === "string" ? this.#receive(JSON.parse(data)) : this.#player.add(data)),
      onclose: ({ code }) => {
        if (code !== 1008) on.problem({ detail: UNREACHABLE }); // a refusal has said its own cause
        this.stop();
      },
    });
    listen((pcm) => this.#sendSound(pcm), this.#ending.signal).catch((error) => {
      on.problem({ detail: `${error.message} The briefing goes on, and you can type.` });
      this.set({ deaf: true });
    });
  }

  get paused() {
    return this.#flags.paused;
  }

  get state() {
    const { speaking, hearing, paused, deaf } = this.#flags;
    if (this.#ending.signal.aborted) return "off";
    if (!this.#reply) return "starting";
    return hearing ? "hearing" : paused ? "paused" : speaking ? "speaking" : deaf ? "waiting" : "listening";
  }

  turn(fields) {
    this.#report();
    this.#send({ type: "turn", ...fields });
  }

  set(changes) {
    if (this.#ending.signal.aborted) return;
    const isWaiting = () => this.#flags.paused || this.#flags.typing;
    const wasWaiting = isWaiting();
    Object.assign(this.#flags, changes);
    if (isWaiting() !== wasWaiting) this.#send({ type: "pause", on: isWaiting() });
    this.#player.hold(this.#flags.hearing || this.#flags.paused);
    this.#on.state(this.state);
  }

  stop() {
    if (this.#ending.signal.aborted) return;
    this.#report();
    clearInterval(this.#reports);
    this.#ending.abort();
    this.#player.close();
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#on.state("off");
  }

  #receive(message) {
    switch (message.type) {
      case "ready":
        for (const early of this.#early) this.#socket.send(JSON.stringify(early));
        return (this.#early = null);
      case "reply":
        this.#reply = message;
        this.#player.begin();
        this.#on.reply(message);
        return this.set({ speaking: false, paused: this.paused && !message.text });
      case "sound":
        this.#player.begin(message.rate);
        return this.set({ speaking: true });
      case "spoken":
        return this.#player.end(() => this.#finished(message.turn));
      case "hearing":
        this.#report();
        return this.set({ hearing: message.on });
      case "error":
        if (this.state === "starting") this.stop();
        return this.#on.problem(message);
    }
  }

  #finished(turn) {
    this.#send({ type: "finished", turn });
    this.set({ speaking: false });
    if (this.#reply.ended) this.stop();
  }

  #report() {
    if (this.#flags.speaking) this.#send({ type: "position", turn: this.#reply.turn, seconds: this.#player.seconds });
  }

  #sendSound(pcm) {
    const { readyState, bufferedAmount } = this.#socket;
    if (!this.#early && readyState === WebSocket.OPEN && bufferedAmount < BACKLOG) this.#socket.send(pcm);
  }

  #send(message) {
    if (this.#early) this.#early.push(message);
    else if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }
}
