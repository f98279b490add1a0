// The microphone, as 16-bit mono at 16 kHz.

const CAUSES = {
  NotAllowedError: "The browser was not allowed to use the microphone.",
  NotFoundError: "There is no microphone.",
};

/** Calls `send` with each piece of sound until `signal` aborts. */
export async function listen(send, signal) {
  if (!navigator.mediaDevices) throw new Error("A browser gives its microphone only to HTTPS pages and to localhost.");
  const context = new AudioContext(); // before any wait, while the tap still counts as permission to start
  const audio = { channelCount: 1, echoCancellation: true, noiseSuppression: true, autoGainControl: true };
  let stream;
  const close = () => {
    for (const track of stream?.getTracks() ?? []) track.stop();
    context.close();
  };
  try {
    stream = await navigator.mediaDevices.getUserMedia({ audio });
    await context.audioWorklet.addModule("/page/capture.js");
  } catch (error) {
    close();
    throw new Error(CAUSES[error.name] ?? `The microphone can’t be used: ${error.message}.`);
  }
  if (signal.aborted) return close();
  signal.addEventListener("abort", close);

  const capture = new AudioWorkletNode(context, "capture", { channelCount: 1, channelCountMode: "explicit" });
  capture.port.onmessage = ({ data }) => send(data);
  const belowNyquist = new BiquadFilterNode(context, { type: "lowpass", frequency: 7200 });
  context.createMediaStreamSource(stream).connect(belowNyquist).connect(capture).connect(context.destination);
}
