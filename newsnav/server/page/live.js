// One hands-free briefing: the connection, the microphone and the player.

import { refusal } from "./api.js";
import { Connection } from "./connection.js";
import { Microphone } from "./microphone.js";
import { Player } from "./player.js";
import { stayAwake } from "./wake-lock.js";

const TICK = 200; // milliseconds between reports of how much has been played
const QUIET = new Int16Array((16_000 * TICK) / 1000).buffer;

export class Live {
  #on;
  #ending = new AbortController();
  #player = new Player();
  #ticks = setInterval(() => this.#tick(), TICK);
  #connection = new Connection({
    ready: () => this.#takeUp(),
    message: (message) => this.#receive(message),
    sound: (pcm) => this.#player.add(pcm),
    lost: () => this.#lose(),
    failed: (error) => this.stop(error),
  });
  #unanswered = new Map(); // turns by their request id, to send again if the connection is lost
  #reply = null;
  #progress = null; // the turn that is playing, and the share that has played
  #lostNotice = null;
  #flags = { speaking: false, hearing: false, paused: false, typing: false };
  microphone = new Microphone((pcm) => this.#connection.sendSound(pcm));

  /** `on` has the callbacks `reply`, `overheard`, `progress`, `change` and `problem`. */
  constructor(on) {
    this.#on = on;
    const { signal } = this.#ending;
    stayAwake(signal);
    // A phone stops sound for a lock or a call, and may let it go on only after a tap.
    for (const event of ["visibilitychange", "click"]) document.addEventListener(event, () => this.#wake(), { signal });
  }

  get state() {
    const { speaking, hearing, paused, typing } = this.#flags;
    if (this.#ending.signal.aborted) return "off";
    if (this.#connection.isLost) return "reconnecting";
    if (!this.#reply) return "starting";
    if (this.#player.isBlocked) return "blocked";
    if (hearing) return "hearing";
    const isDone = !speaking && !this.#unanswered.size && (!this.#reply.text || this.#progress.played === 1);
    if (paused || (isDone && this.#reply.paused)) return "paused";
    return speaking ? "speaking" : this.microphone.isOn && !typing ? "listening" : "waiting";
  }

  /** Resolves once the turn is answered. */
  turn(fields) {
    const message = { type: "turn", ...fields };
    this.#report();
    this.#connection.send(message);
    return new Promise((resolve, reject) => this.#unanswered.set(fields.request_id, { message, resolve, reject }));
  }

  /** Ends a pause. One that the server made ends only with words, which are then returned. */
  play() {
    this.#wake();
    this.set({ paused: false });
    if (this.state === "paused") return this.#reply.understanding.control === "pause" ? "Go on" : "Next";
  }

  set(changes) {
    if (this.#ending.signal.aborted) return;
    const wasWaiting = this.#isWaiting;
    Object.assign(this.#flags, changes);
    if (this.#isWaiting !== wasWaiting) this.#connection.send({ type: "pause", on: this.#isWaiting });
    this.#player.hold(this.#flags.hearing || this.#flags.paused);
    this.#on.change();
  }

  stop(error) {
    if (this.#ending.signal.aborted) return;
    this.#report();
    clearInterval(this.#ticks);
    this.#ending.abort();
    for (const part of [this.#player, this.microphone, this.#connection]) part.close();
    for (const { reject } of this.#unanswered.values()) reject(new Error(error?.message ?? ""));
    this.#on.change();
    if (error) this.#on.problem(error);
  }

  get #isWaiting() {
    return this.#flags.paused || this.#flags.typing;
  }

  #takeUp() {
    if (this.#isWaiting) this.#connection.send({ type: "pause", on: true });
    for (const { message } of this.#unanswered.values()) this.#connection.send(message);
    if (this.#progress && !this.#unanswered.size) this.#connection.send({ type: "replay", ...this.#progress });
    this.#on.change();
  }

  #lose() {
    this.#player.begin();
    if (!this.#flags.paused) this.#player.alert(this.#lostNotice);
    this.set({ speaking: false, hearing: false });
  }

  #receive(message) {
    const asked = this.#unanswered.get(message.request_id);
    this.#unanswered.delete(message.request_id);
    switch (message.type) {
      case "reply":
        this.#reply = message;
        if (message.text) this.#progress = { turn: message.turn, played: 0 };
        this.#player.begin();
        this.#on.reply(message);
        asked?.resolve();
        return this.set({ speaking: Boolean(message.text), paused: this.#flags.paused && !message.text });
      case "overheard":
        return this.#on.overheard(message);
      case "sound":
        this.#player.begin(message.rate);
        return this.set({ speaking: true });
      case "spoken":
        return this.#player.end(() => this.#finished(message.turn));
      case "progress":
        if (message.turn !== this.#progress?.turn || !this.#flags.speaking) return;
        this.#progress.played = message.played;
        this.#on.progress(message.played);
        if (message.played > 0) this.#fetchLostNotice();
        return;
      case "hearing":
        this.#report();
        return this.set({ hearing: message.on });
      case "error":
        return this.#refused(refusal(message), asked);
    }
  }

  #refused(error, asked) {
    asked?.reject(error);
    if (!this.#reply || [401, 403].includes(error.status)) return this.stop(error);
    if (!this.#player.hasBegun) this.set({ speaking: false }); // it was the voice that failed
    this.#on.problem(error);
  }

  #finished(turn) {
    this.#connection.send({ type: "finished", turn });
    this.#progress.played = 1;
    this.set({ speaking: false });
    if (this.#reply.ended) this.stop();
  }

  /** Once the first reply is under way, so as not to delay it. */
  #fetchLostNotice() {
    if (this.#lostNotice !== null) return;
    this.#lostNotice = false;
    this.#player.load("/live/lost").then((sound) => (this.#lostNotice = sound), () => {});
  }

  #tick() {
    this.#report();
    // The server waits for the end of an utterance, which a microphone that has failed would never send.
    if (this.#flags.hearing && !this.microphone.isOn) this.#connection.sendSound(QUIET);
    this.#wake();
    this.#on.change();
  }

  #wake() {
    this.#player.wake();
    this.microphone.wake();
  }

  #report() {
    if (this.#flags.speaking) this.#connection.send({ type: "position", turn: this.#reply.turn, seconds: this.#player.seconds });
  }
}
