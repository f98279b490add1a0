// Plays a reply's sound as it arrives.

import { Resampler } from "./resampler.js";

const LEAD = 0.04; // seconds between the first piece's arrival and its start
const BLOCKED_AFTER = 2000; // milliseconds in which the browser has not let the sound go on

export class Player {
  // At the device's own rate: Firefox cancels the echo only of a context that has the microphone's rate.
  #context = new AudioContext();
  #sources = new Set();
  #resampler = null;
  #queued = 0; // seconds of this reply
  #until = 0; // when they end, by the context's clock
  #onFinished = null; // set once the last piece has arrived
  #isHeld = false;
  #stalledSince = null;

  /** Drops whatever is playing. `rate` is that of the pieces to come, if any. */
  begin(rate) {
    for (const source of this.#sources) source.stop();
    this.#sources.clear();
    this.#resampler = rate ? new Resampler(rate, this.#context.sampleRate) : null;
    this.#queued = this.#until = 0;
    this.#onFinished = null;
  }

  get hasBegun() {
    return this.#resampler !== null;
  }

  add(pcm) {
    const samples = this.#resampler?.push(Float32Array.from(new Int16Array(pcm), (sample) => sample / 32768));
    if (!samples?.length) return;
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: this.#context.sampleRate });
    buffer.copyToChannel(samples, 0);
    this.#queue(buffer);
  }

  end(onFinished) {
    this.#onFinished = onFinished;
    this.#finishIfDone();
  }

  async load(url) {
    return this.#context.decodeAudioData(await (await fetch(url)).arrayBuffer());
  }

  /** Plays a sound that was loaded, or two falling tones if there is none. */
  alert(sound) {
    if (sound) return this.#queue(sound);
    const rate = 16_000;
    const tone = (_, n) => 8000 * Math.sin((2 * Math.PI * (n < rate / 4 ? 660 : 440) * n) / rate);
    this.begin(rate);
    this.add(Int16Array.from({ length: rate / 2 }, tone).buffer);
  }

  get seconds() {
    return Math.max(0, this.#queued - Math.max(0, this.#until - this.#context.currentTime));
  }

  /** Holding stops the context's clock, so the sound goes on from the same sample. */
  hold(on) {
    if (on === this.#isHeld) return;
    this.#isHeld = on;
    (on ? this.#context.suspend() : this.#context.resume()).catch(() => {});
  }

  /** Takes the sound up again if the browser has stopped it. */
  wake() {
    const isStalled = !this.#isHeld && this.#context.state !== "running";
    this.#stalledSince = isStalled ? (this.#stalledSince ?? performance.now()) : null;
    if (isStalled) this.#context.resume().catch(() => {});
  }

  get isBlocked() {
    return this.#stalledSince !== null && performance.now() - this.#stalledSince > BLOCKED_AFTER;
  }

  close() {
    this.begin();
    this.#context.close();
  }

  #queue(buffer) {
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    source.onended = () => this.#sources.delete(source) && this.#finishIfDone();
    const { currentTime: now, sampleRate: rate } = this.#context;
    const start = this.#until > now ? this.#until : Math.ceil((now + LEAD) * rate) / rate;
    source.start(start);
    this.#sources.add(source);
    this.#until = start + buffer.duration;
    this.#queued += buffer.duration;
  }

  #finishIfDone() {
    if (!this.#sources.size) this.#onFinished?.();
  }
}
