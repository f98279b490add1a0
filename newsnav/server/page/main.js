// The page, put together. A turn goes over the socket while a briefing runs, and to POST /turn otherwise.

import { listener, request, signIn } from "./api.js";
import { announce, showReply, showSaid, showSuggestions } from "./conversation.js";
import { byId, onSubmit, reporting } from "./dom.js";
import { setUpFeeds } from "./feeds.js";
import { Live } from "./live.js";
import { onMediaKeys, showPlayback, showTitle } from "./media-keys.js";
import { setUpMutes } from "./mutes.js";
import { showReasoning } from "./reasoning.js";
import { Stories } from "./stories.js";

const STATES = {
  off: "",
  starting: "Starting…",
  speaking: "Speaking",
  listening: "Listening",
  hearing: "Hearing you",
  waiting: "Waiting",
  paused: "Paused",
};

let live = null;
let sessionId;
let typedTurns = Promise.resolve(); // in order, since the first one starts the session

const stories = new Stories((story) => {
  takeTurn({ open: story.id });
  scrollTo({ top: 0 });
});

function say(text) {
  if (text) showSaid(text);
  takeTurn({ text });
}

function takeTurn(fields) {
  byId("problem").textContent = "";
  if (live) live.turn(fields);
  else typedTurns = typedTurns.then(() => reporting("problem", async () => onReply(await post(fields))));
}

async function post(fields) {
  try {
    return await request("POST", "/turn", { ...fields, listener, session_id: sessionId });
  } catch (error) {
    if (error.status !== 404 || !sessionId) throw error;
    return request("POST", "/turn", { ...fields, listener }); // the session has expired
  }
}

function onReply(reply) {
  sessionId = reply.session_id;
  if (reply.heard) showSaid(reply.heard);
  showSuggestions(reply.story && !reply.ended ? ["Tell me more", ...reply.suggestions, "Next story"] : ["What’s new?"], say);
  showReply(reply);
  showReasoning(reply);
  if (!live) announce(reply.text || "No reply."); // a briefing speaks for itself
  showTitle(reply.story?.title ?? "Briefing", reply.sources[0]?.outlet);
  stories.current = reply.story?.id;
  stories.load().catch(() => {}); // the old list will do
}

function onState(state) {
  if (state === "off") live = null;
  if (!live && [byId("pause"), byId("next")].includes(document.activeElement)) byId("start").focus();
  byId("transport").dataset.state = state;
  byId("state").textContent = STATES[state];
  byId("start-label").textContent = live ? "Stop" : "Start briefing";
  byId("pause").textContent = live?.paused ? "Resume" : "Pause";
  byId("pause").hidden = byId("next").hidden = !live;
  showPlayback(live ? (live.paused ? "paused" : "playing") : "none");
}

async function onProblem({ status, detail }) {
  if (status === 401 && (await signIn(detail))) start();
  else byId("problem").textContent = detail;
}

function start() {
  byId("problem").textContent = "";
  live ??= new Live({ reply: onReply, state: onState, problem: onProblem });
  live.set({ paused: false });
}

byId("start").onclick = () => (live ? live.stop() : start());
byId("pause").onclick = () => live.set({ paused: !live.paused });
byId("next").onclick = () => say("Next");
byId("words").oninput = ({ target }) => live?.set({ typing: target.value !== "" });
onSubmit("say", () => {
  const text = byId("words").value.trim();
  byId("words").value = "";
  say(text);
  live?.set({ typing: false });
});
addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && live?.stop());
addEventListener("pagehide", () => live?.stop());
onMediaKeys({
  play: start,
  pause: () => live?.set({ paused: true }),
  stop: () => live?.stop(),
  nexttrack: () => say("Next"),
  previoustrack: () => say("Go back"),
});

setUpFeeds(() => stories.load());
setUpMutes(() => stories.load());
showSuggestions(["What’s new?", "Just the headlines", "Help"], say);
reporting("problem", () => stories.load());
