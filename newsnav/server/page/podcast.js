// The podcast dialog: the listener's private feed, an episode now, and one every day.

import { asListener, listenerPath } from "./account.js";
import { finished } from "./api.js";
import { byId, copy, onOpen, onSubmit, reporting, row, setText } from "./dom.js";
import { count, when } from "./wording.js";

const attempt = (work) => reporting("podcast-problem", work);
const tell = (text) => setText("podcast-status", text);
const minutes = () => byId("minutes").valueAsNumber;

export function setUpPodcast() {
  onOpen("podcast", load);
  onSubmit("schedule", () => attempt(() => schedule({ at: byId("daily-at").value, minutes: minutes() })));
  byId("unschedule").onclick = () => attempt(() => schedule(null));
  byId("make-episode").onclick = () => byId("minutes").reportValidity() && attempt(makeEpisode);
  byId("renew").onclick = () => attempt(renew);
  byId("copy-podcast").onclick = async () => tell((await copy("podcast-url")) ? "Copied." : "Copy the selected address.");
}

async function load() {
  tell("");
  byId("podcast-url").value = ""; // it may be another listener's
  byId("podcast-code").hidden = true;
  byId("episodes").replaceChildren();
  showSchedule(await asListener("GET", listenerPath("preferences")));
  const { job_id } = show(await asListener("GET", listenerPath("podcast")));
  if (job_id) await follow(job_id);
}

function show(podcast) {
  byId("podcast-url").value = podcast.url;
  Object.assign(byId("podcast-code"), { src: podcast.qr_code, hidden: false });
  const line = ({ title, made, seconds }) => row(title, [`${count(Math.ceil(seconds / 60), "minute")}, made ${when(made)}.`]);
  byId("episodes").replaceChildren(...podcast.episodes.map(line));
  return podcast;
}

async function schedule(episode) {
  showSchedule(await asListener("PUT", listenerPath("preferences"), { episode }));
  if (!episode) byId("daily-at").focus();
}

function showSchedule({ episode }) {
  const at = episode?.at.slice(0, 5);
  if (episode) [byId("daily-at").value, byId("minutes").value] = [at, episode.minutes];
  byId("unschedule").hidden = !episode;
  setText("daily", episode ? `A ${episode.minutes}-minute episode is made every day at ${at}, the server’s time.` : "There is no daily episode.");
}

async function makeEpisode() {
  const { job_id } = await asListener("POST", listenerPath("episodes"), { minutes: minutes() });
  await follow(job_id);
}

async function follow(jobId) {
  tell("Making the episode. You can close this.");
  await finished(`/jobs/${jobId}`).finally(() => tell(""));
  show(await asListener("GET", listenerPath("podcast")));
  tell("The episode is in your podcast.");
}

async function renew() {
  show(await asListener("POST", listenerPath("podcast/renew")));
  tell("The old address no longer works. Give your podcast app this one.");
}
