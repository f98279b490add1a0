// Taking turns. A turn goes over the socket while a briefing runs, and to POST /turn otherwise.

import { signIn } from "./account.js";
import { isHalted, showControls } from "./controls.js";
import { announce, clearTranscript, showProgress, showReply, showSaid, showSuggestions } from "./conversation.js";
import { byId, onSubmit } from "./dom.js";
import { Live } from "./live.js";
import { onMediaKeys, showTitle } from "./media-keys.js";
import { Place } from "./place.js";
import { showReasoning } from "./reasoning.js";
import { typedTurn } from "./typed.js";

const OPENERS = ["What’s new?", "Where were we?", "Just the headlines", "Help"];
const words = byId("words");

let live = null;
let place = new Place();
let failed = null; // the last turn, if it got no reply
let onStory = () => {};
let onListenerKnown;
const listenerKnown = new Promise((resolve) => (onListenerKnown = resolve)); // no turn can be taken before that

/** `storyChanged` is called with the current story's id whenever it, or what has been heard, may have changed. */
export function setUpTalk(storyChanged) {
  onStory = storyChanged;
  byId("start").onclick = () => (live ? live.stop() : play());
  byId("pause").onclick = () => (isHalted(live) ? play() : live.set({ paused: true }));
  byId("next").onclick = () => say("Next");
  byId("ask-microphone").onclick = () => live.microphone.ask();
  words.oninput = () => live?.set({ typing: words.value !== "" });
  onSubmit("say", sendWords);
  addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && live?.stop());
  addEventListener("pagehide", () => live?.stop());
  onMediaKeys({
    play,
    pause: () => live?.set({ paused: true }),
    stop: () => live?.stop(),
    nexttrack: () => sayAloud("Next"),
    previoustrack: () => sayAloud("Go back"),
  });
  showSuggestions(OPENERS, say);
}

/** Shows the listener's transcript, and none of the one before. */
export async function takeUpPlace({ forgetting }) {
  live?.stop();
  if (forgetting) place.forget();
  const own = (place = new Place());
  clearTranscript();
  showReasoning(null);
  showSuggestions(OPENERS, say);
  byId("start").disabled = false;
  onListenerKnown();
  const exchanges = await own.transcript();
  if (own !== place || own.sessionId) return; // something was said meanwhile
  for (const { said, reply } of exchanges) {
    if (said) showSaid(said);
    showReply(reply);
  }
  if (exchanges.length) showOffers(exchanges.at(-1).reply);
}

export function openStory(id) {
  takeTurn({ open: id }).then((isAnswered) => isAnswered && byId("suggestions").firstChild.focus());
}

async function sendWords() {
  const text = words.value.trim();
  if (!text) return;
  words.value = "";
  const answer = say(text);
  live?.set({ typing: false });
  if (!(await answer)) words.value ||= text;
}

async function say(text) {
  await listenerKnown;
  const line = showSaid(text);
  const isAnswered = await takeTurn({ text });
  if (!isAnswered) line.remove();
  return isAnswered;
}

/** Whoever presses a media key is not looking at the page, so the reply must be played. */
function sayAloud(text) {
  live ??= briefing();
  say(text);
}

function play() {
  if (!live) {
    live = briefing();
    return takeTurn({ resume: place.isUnfinished });
  }
  const goOn = live.play();
  if (goOn) say(goOn);
}

/** Resolves to whether it was answered. A turn that is tried again keeps its id, in case only the reply was lost. */
async function takeTurn(fields) {
  const key = JSON.stringify(fields);
  const request_id = failed?.key === key ? failed.request_id : crypto.getRandomValues(new Uint32Array(4)).join("-");
  const own = place;
  failed = null;
  byId("problem").textContent = "";
  try {
    if (live) await live.turn({ resume: true, ...fields, request_id });
    else await typedTurn({ ...fields, request_id }, own, (reply) => own === place && onReply(reply));
    if (!live) onStory();
    return true;
  } catch (error) {
    if (fields.text || fields.open) failed = { key, request_id };
    byId("problem").textContent = error.message;
    return false;
  }
}

function briefing() {
  return new Live({ reply: onReply, overheard: showReasoning, progress: showProgress, change: onChange, problem: onProblem });
}

function onReply(reply) {
  failed = null;
  byId("problem").textContent = "";
  place.note(reply);
  showReply(reply);
  showOffers(reply);
  if (!live) announce(reply.text); // a briefing speaks for itself
}

function showOffers(reply) {
  showSuggestions(reply.story && !reply.ended ? ["Tell me more", ...reply.suggestions, "Next story"] : OPENERS, say);
  showReasoning(reply);
  showTitle(reply.story?.title ?? "Briefing", reply.sources[0]?.outlet);
  onStory(reply.story?.id ?? null);
}

function onChange() {
  if (live?.state === "off") {
    live = null;
    onStory();
  }
  showControls(live);
}

function onProblem({ status, message }) {
  byId("problem").textContent = message;
  if (status === 401) signIn(message);
}
