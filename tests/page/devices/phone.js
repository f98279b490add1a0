// What a phone does around a page: media keys, a wake lock, and a call that stops all sound. It also notes what is played.
window.phone = { keys: {}, locks: 0, contexts: [], sounds: [], inCall: false };
navigator.mediaSession.setActionHandler = (key, handle) => (phone.keys[key] = handle);
const request = async () => (phone.locks++, { release: () => phone.locks-- });
Object.defineProperty(navigator, "wakeLock", { value: { request } });
window.AudioContext = class extends AudioContext {
  constructor(options) {
    super(options);
    phone.contexts.push(this);
  }
  async resume() {
    if (!phone.inCall) await super.resume();
  }
  async decodeAudioData(file) {
    return (phone.notice = await super.decodeAudioData(file));
  }
};
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
  phone.sounds.push(this.buffer);
  start.call(this, when);
};
