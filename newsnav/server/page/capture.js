// On the audio thread: averages the microphone down to 16 kHz, and posts it in pieces. Its own output is silence.

const STEP = sampleRate / 16000; // input samples to one of ours
const PIECE = 512; // 32 ms

registerProcessor(
  "capture",
  class extends AudioWorkletProcessor {
    piece = new Int16Array(PIECE);
    filled = 0;
    sum = 0;
    weight = 0;

    process([[input]]) {
      for (const sample of input ?? []) {
        let left = 1; // of this sample, which may straddle two of ours
        while (this.weight + left >= STEP) {
          const share = STEP - this.weight;
          this.push((this.sum + sample * share) / STEP);
          left -= share;
          this.sum = this.weight = 0;
        }
        this.sum += sample * left;
        this.weight += left;
      }
      return true;
    }

    push(sample) {
      this.piece[this.filled++] = Math.max(-1, Math.min(1, sample)) * 32767;
      if (this.filled === PIECE) {
        this.port.postMessage(this.piece.buffer);
        this.filled = 0;
      }
    }
  },
);
