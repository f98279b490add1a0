// Changes the rate of a sound that comes in pieces. A browser would resample each piece alone, and the joins would click.

const REACH = 8; // input samples on each side of an output sample
const STEPS = 256; // of the kernel, between two input samples
const sinc = (x) => (x ? Math.sin(Math.PI * x) / (Math.PI * x) : 1);

export class Resampler {
  #step; // input samples to one output sample
  #kernel; // Lanczos, by distance
  #input = new Float32Array(REACH); // what later output still depends on
  #at = REACH; // the next output sample's place in it

  constructor(from, to) {
    this.#step = from / to;
    const cutoff = Math.min(1, to / from);
    const weight = (_, n) => cutoff * sinc((cutoff * n) / STEPS) * sinc(n / STEPS / REACH);
    this.#kernel = Float32Array.from({ length: REACH * STEPS + 1 }, weight);
  }

  push(samples) {
    const input = new Float32Array(this.#input.length + samples.length);
    input.set(this.#input);
    input.set(samples, this.#input.length);
    const output = new Float32Array(Math.max(0, Math.ceil((input.length - REACH - 1 - this.#at) / this.#step)));
    for (let n = 0; n < output.length; n++, this.#at += this.#step) {
      for (let tap = Math.floor(this.#at) - REACH + 1; tap <= this.#at + REACH; tap++) {
        output[n] += input[tap] * this.#kernel[Math.round(Math.abs(tap - this.#at) * STEPS)];
      }
    }
    const used = Math.floor(this.#at) - REACH;
    this.#input = input.slice(used);
    this.#at -= used;
    return output;
  }
}
