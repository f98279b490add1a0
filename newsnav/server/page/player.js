// Plays a reply's sound as it arrives.

const USUAL_RATE = 22050; // of Piper's voices; at their own rate, pieces join exactly
const LEAD = 0.04; // seconds between the first piece's arrival and its start

export class Player {
  #context = new AudioContext({ sampleRate: USUAL_RATE });
  #sources = new Set();
  #rate = USUAL_RATE;
  #queued = 0; // seconds of this reply
  #until = 0; // when they end, by the context's clock
  #onFinished = null; // set once the last piece has arrived

  /** Drops whatever is playing. */
  begin(rate = USUAL_RATE) {
    for (const source of this.#sources) source.stop();
    this.#sources.clear();
    this.#rate = rate;
    this.#queued = this.#until = 0;
    this.#onFinished = null;
  }

  add(pcm) {
    const samples = Float32Array.from(new Int16Array(pcm), (sample) => sample / 32768);
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: this.#rate });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    source.onended = () => this.#sources.delete(source) && this.#finishIfDone();
    const now = this.#context.currentTime;
    const start = this.#until > now ? this.#until : Math.ceil((now + LEAD) * this.#rate) / this.#rate;
    source.start(start);
    this.#sources.add(source);
    this.#until = start + buffer.duration;
    this.#queued += buffer.duration;
  }

  end(onFinished) {
    this.#onFinished = onFinished;
    this.#finishIfDone();
  }

  #finishIfDone() {
    if (!this.#sources.size) this.#onFinished?.();
  }

  get seconds() {
    return Math.max(0, this.#queued - Math.max(0, this.#until - this.#context.currentTime));
  }

  /** Holding stops the context's clock, so the sound goes on from the same sample. */
  hold(on) {
    return on ? this.#context.suspend() : this.#context.resume();
  }

  close() {
    this.begin();
    this.#context.close();
  }
}
