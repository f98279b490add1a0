// The microphone, as 16-bit mono at 16 kHz, and the reason when it can't hear.

const AUDIO = { channelCount: 1, echoCancellation: true, noiseSuppression: true, autoGainControl: true };
const CAUSES = {
  NotAllowedError: "The browser was not allowed to use the microphone.",
  NotFoundError: "There is no microphone.",
  NotReadableError: "Another program is using the microphone.",
};
const INSECURE = "A browser gives its microphone only to HTTPS pages and to localhost.";

export class Microphone {
  #context = new AudioContext(); // before any wait, while the tap still counts as permission to start
  #input = new BiquadFilterNode(this.#context, { type: "lowpass", frequency: 7200 }); // below half of 16 kHz
  #capturing = null;
  #send;
  #source = null;
  #failure = null;
  #isClosed = false;

  /** Calls `send` with each piece of sound. */
  constructor(send) {
    this.#send = send;
    this.ask();
  }

  async ask() {
    this.#release();
    this.#failure = navigator.mediaDevices ? null : INSECURE;
    if (this.#failure) return;
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ audio: AUDIO });
      if (this.#isClosed) return stream.getTracks().forEach((track) => track.stop());
      this.#source = this.#context.createMediaStreamSource(stream);
      this.#source.connect(this.#input);
      await (this.#capturing ??= this.#capture());
    } catch (error) {
      this.#release();
      this.#capturing = null;
      this.#failure = CAUSES[error.name] ?? `The microphone can’t be used: ${error.message}.`;
    }
  }

  /** Why it can't hear, or "" if it can. */
  get trouble() {
    if (!this.#track) return this.#failure ?? "Waiting for the browser to allow the microphone.";
    if (this.#track.readyState === "ended") return "The microphone was turned off or taken away.";
    return this.#track.muted || this.#context.state !== "running" ? "The device has paused the microphone." : "";
  }

  get isOn() {
    return !this.trouble;
  }

  get isWorthAskingAgain() {
    return this.#track ? this.#track.readyState === "ended" : ![null, INSECURE].includes(this.#failure);
  }

  /** Takes listening up again if the browser has stopped it. */
  wake() {
    if (this.#track && this.#context.state !== "running") this.#context.resume().catch(() => {});
  }

  close() {
    this.#isClosed = true;
    this.#release();
    this.#context.close();
  }

  get #track() {
    return this.#source?.mediaStream.getAudioTracks()[0];
  }

  async #capture() {
    await this.#context.audioWorklet.addModule("/page/capture.js");
    const capture = new AudioWorkletNode(this.#context, "capture", { channelCount: 1, channelCountMode: "explicit" });
    capture.port.onmessage = ({ data }) => this.isOn && this.#send(data);
    this.#input.connect(capture).connect(this.#context.destination);
  }

  #release() {
    this.#track?.stop();
    this.#source?.disconnect();
    this.#source = null;
  }
}
