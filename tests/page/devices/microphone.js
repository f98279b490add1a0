// A microphone that the test allows, speaks into and takes away.
window.microphone = {
  answer: "allow",
  async say(samples) {
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: 16000 });
    buffer.copyToChannel(Float32Array.from(samples, (sample) => sample / 32768), 0);
    const source = new AudioBufferSourceNode(this.output.context, { buffer });
    source.connect(this.output);
    source.start();
  },
};
navigator.mediaDevices.getUserMedia = async () => {
  const context = new AudioContext();
  while (microphone.answer === "wait") await new Promise((resolve) => setTimeout(resolve, 50));
  if (microphone.answer === "refuse") throw new DOMException("Denied", "NotAllowedError");
  microphone.output = new MediaStreamAudioDestinationNode(context);
  return microphone.output.stream;
};
