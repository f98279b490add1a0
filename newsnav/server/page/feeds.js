// The feeds dialog: subscriptions, their health, and refreshing.

import { request } from "./api.js";
import { button, byId, count, element, onSubmit, reporting, when } from "./dom.js";

const POLL = 500; // milliseconds

const attempt = (work) => reporting("feeds-problem", work);
const tell = (text) => (byId("feeds-status").textContent = text);

export function setUpFeeds(onNews) {
  let refreshing = Promise.resolve();
  // One after another, since a refresh that is under way knows nothing of a feed that was added after it began.
  const refresh = (done = "") => (refreshing = refreshing.then(() => attempt(() => runRefresh(done).then(onNews))));

  async function subscribeToList(path, file) {
    const { added, already, problems } = await request("POST", path, file);
    const done = [`Added ${count(added, "feed")}${already ? `; ${already} already there` : ""}.`, ...problems].join("\n");
    tell(done);
    await list();
    if (added) refresh(done);
  }

  byId("open-feeds").onclick = () => {
    byId("feeds-dialog").showModal();
    attempt(list);
  };
  onSubmit("add-feed", () =>
    attempt(async () => {
      tell("Looking for the feed…");
      const feed = await request("POST", "/feeds", { url: byId("feed-url").value.trim() }).finally(() => tell(""));
      byId("feed-url").value = "";
      await list();
      refresh(`Added ${nameOf(feed)}.`);
    }),
  );
  byId("refresh").onclick = () => byId("refreshing").hidden && refresh();
  byId("starter").onclick = () => attempt(() => subscribeToList("/feeds/starter"));
  byId("import").onclick = () => byId("opml").click();
  byId("opml").onchange = async ({ target }) => {
    if (target.files.length) await attempt(() => subscribeToList("/feeds/opml", target.files[0]));
    target.value = "";
  };
}

async function runRefresh(done) {
  tell(`${done} Refreshing…`.trim());
  showProgress(null);
  byId("refreshing").hidden = false;
  try {
    const { job_id } = await request("POST", "/refresh");
    let job;
    do {
      await new Promise((resolve) => setTimeout(resolve, POLL));
      job = await request("GET", `/jobs/${job_id}`);
      showProgress(job.progress);
    } while (job.state === "queued" || job.state === "running");
    if (job.state === "failed") throw new Error(`The refresh failed. ${job.result?.error ?? ""}`);
    const { added, failed } = job.result;
    done += ` Refreshed: ${count(added, "new article")}${failed.length ? `, and ${count(failed.length, "feed")} failed` : ""}.`;
  } finally {
    tell(done.trim());
    byId("refreshing").hidden = true;
  }
  await list();
}

function showProgress(progress) {
  byId("stage").textContent = progress ? `${progress.stage}: ${progress.done} of ${progress.total}` : "Starting";
  if (progress?.total) byId("progress").value = progress.done / progress.total;
  else byId("progress").removeAttribute("value");
}

async function list() {
  const { items } = await request("GET", "/feeds");
  const hadFocus = byId("feeds").contains(document.activeElement);
  byId("feeds").replaceChildren(...items.map(item));
  if (hadFocus) byId("feed-url").focus();
  if (!items.length && !byId("feeds-status").textContent) tell("No feeds yet.");
}

const nameOf = (feed) => feed.outlet ?? feed.title ?? feed.url;

function item(feed) {
  const remove = () =>
    attempt(async () => {
      await request("DELETE", `/feeds/${feed.id}`);
      tell(`Removed ${nameOf(feed)}.`);
      await list();
    });
  const about = element(
    "div",
    {},
    element("p", { className: "name" }, nameOf(feed)),
    element("p", { className: "note" }, feed.url),
    element("p", { className: `note health ${feed.state}` }, health(feed)),
  );
  return element("li", {}, about, button("Remove", remove, { className: "plain", ariaLabel: `Remove ${nameOf(feed)}` }));
}

function health({ state, error, last_success }) {
  const success = last_success ? `Last read ${when(last_success)}.` : "Not read yet.";
  return { new: success, ok: `Working. ${success}`, failing: `Failing: ${error} ${success}`, stopped: `Stopped: ${error}` }[state];
}
