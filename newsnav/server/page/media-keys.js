// Media keys, headset buttons and the lock screen. Browsers give these only to a page with a playing <audio>, which
// Web Audio is not, so a silent one loops beside the briefing.

const session = navigator.mediaSession;
const loop = Object.assign(new Audio(URL.createObjectURL(silence(10))), { loop: true });

export function onMediaKeys(handlers) {
  for (const [action, handle] of Object.entries(handlers)) session?.setActionHandler(action, handle);
}

/** `state` is "playing", "paused" or "none". */
export function showPlayback(state) {
  if (session) session.playbackState = state;
  if (state === "playing") loop.play().catch(() => {}); // refused, it costs only the keys
  else loop.pause();
}

export function showTitle(title, outlet) {
  if (session) session.metadata = new MediaMetadata({ title, artist: outlet ?? "", album: "newsnav" });
}

/** A WAV file of 16-bit mono. */
function silence(seconds, rate = 8000) {
  const bytes = 2 * rate * seconds;
  const [u16, u32] = [Uint16Array, Uint32Array].map((Numbers) => (...numbers) => Numbers.from(numbers));
  const format = [u32(16), u16(1, 1), u32(rate, 2 * rate), u16(2, 16)];
  return new Blob(["RIFF", u32(36 + bytes), "WAVEfmt ", ...format, "data", u32(bytes), new Uint8Array(bytes)], { type: "audio/wav" });
}
