// Keeps the screen on during a briefing, because a phone that locks takes the microphone away.

/** A browser lets go of the lock whenever the page is hidden, so it is asked for again. */
export function stayAwake(signal) {
  async function hold() {
    const lock = await navigator.wakeLock?.request("screen").catch(() => {}); // refused when hidden or low on battery
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  }
  document.addEventListener("visibilitychange", hold, { signal });
  hold();
}
