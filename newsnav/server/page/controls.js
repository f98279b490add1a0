// The briefing's buttons, and the words that say what it is doing.

import { byId, setText } from "./dom.js";
import { showPlayback } from "./media-keys.js";

const STATES = {
  off: "",
  starting: "Starting…",
  speaking: "Speaking",
  listening: "Listening",
  hearing: "Hearing you",
  waiting: "Waiting",
  paused: "Paused",
  blocked: "Interrupted",
  reconnecting: "Reconnecting…",
};
const EXPLAINED = {
  blocked: "The device has stopped the sound. Press Resume to go on.",
  reconnecting: "The connection is lost. The briefing will go on when it’s back.",
};

export const isHalted = (live) => ["paused", "blocked"].includes(live?.state);

/** `live` is null without a briefing. */
export function showControls(live) {
  const state = live?.state ?? "off";
  const trouble = live?.microphone.trouble;
  const withFocus = document.activeElement;
  setText("state", STATES[state]);
  setText("start-label", live ? "Stop" : "Start briefing");
  setText("pause", isHalted(live) ? "Resume" : "Pause");
  setText("condition", EXPLAINED[state] ?? (trouble && state !== "starting" ? `${trouble} The briefing goes on, and you can type.` : ""));
  byId("pause").hidden = byId("next").hidden = !live;
  byId("ask-microphone").hidden = !live?.microphone.isWorthAskingAgain || state in EXPLAINED;
  if (withFocus?.hidden) byId("start").focus();
  if (byId("transport").dataset.state === state) return;
  byId("transport").dataset.state = state;
  showPlayback(live ? (isHalted(live) ? "paused" : "playing") : "none");
}
