// The feeds dialog: subscriptions and their health.

import { asAdmin } from "./account.js";
import { byId, element, onOpen, onSubmit, refill, reporting, row, rowButton, setText } from "./dom.js";
import { count, when } from "./wording.js";

const attempt = (work) => reporting("feeds-problem", work);
const tell = (text) => setText("feeds-status", text);
const nameOf = (feed) => feed.outlet ?? feed.title ?? feed.url;

export function setUpFeeds(refresh, onRemoval) {
  // Each keeps its line until the dialog is opened again, with what it takes to subscribe once more.
  const removed = new Map();
  let lines = [];

  async function list() {
    const { items } = await asAdmin("GET", "/feeds");
    for (const [at, feed] of lines.entries()) if (removed.has(feed)) items.splice(at, 0, feed);
    lines = items;
    refill(byId("feeds"), items.map(line), byId("feed-url"));
    byId("no-feeds").hidden = items.length > 0;
  }

  // Both buttons of a line have one name, so the keyboard stays on the line.
  function line(feed, at) {
    const act = (label, work) => rowButton(label, nameOf(feed), () => attempt(() => work(feed)), `line ${at}`);
    if (removed.has(feed)) return row(nameOf(feed), ["Removed, with its stories."], act("Restore", undo));
    const state = element("p", { className: `note health ${feed.state}` }, health(feed));
    return row(nameOf(feed), [feed.url, state], act("Remove", remove));
  }

  async function remove(feed) {
    const whole = await asAdmin("GET", `/feeds/${feed.id}`);
    await asAdmin("DELETE", `/feeds/${feed.id}`);
    removed.set(lines.find(({ id }) => id === feed.id), whole);
    tell(`Removed ${nameOf(feed)}.`);
    onRemoval();
    await list();
  }

  async function undo(feed) {
    await asAdmin("POST", "/feeds", removed.get(feed));
    removed.delete(feed);
    await changed(`${nameOf(feed)} is back.`);
  }

  async function add() {
    tell("Looking for the feed…");
    const feed = await asAdmin("POST", "/feeds", { url: byId("feed-url").value.trim() }).finally(() => tell(""));
    byId("feed-url").value = "";
    await changed(`${nameOf(feed)} is in your feeds.`);
  }

  async function addList(path, file) {
    const { added, already, problems } = await asAdmin("POST", path, file);
    await changed([`Added ${count(added, "feed")}${already ? `; ${already} already there` : ""}.`, ...problems].join("\n"));
  }

  async function changed(done) {
    tell(done);
    await list();
    await refresh.start();
  }

  async function exportList() {
    await list(); // a download can't ask for a token, or say that it was refused
    element("a", { href: "/feeds/opml?credentials=true", download: "newsnav.opml" }).click();
    tell("Exported. The file holds any keys and passwords that are in your feeds’ addresses.");
  }

  onOpen("feeds", async () => {
    removed.clear();
    byId("feeds").replaceChildren();
    tell("");
    await list();
    refresh.followAnyUnderWay();
  });
  refresh.addEventListener("news", () => byId("feeds-dialog").open && list().catch(() => {}));
  onSubmit("add-feed", () => attempt(add));
  byId("refresh").onclick = () => attempt(() => refresh.start());
  byId("starter").onclick = () => attempt(() => addList("/feeds/starter"));
  byId("export").onclick = () => attempt(exportList);
  byId("import").onclick = () => byId("opml").click();
  byId("opml").onchange = async ({ target }) => {
    if (target.files.length) await attempt(() => addList("/feeds/opml", target.files[0]));
    target.value = "";
  };
}

function health({ state, error, last_success }) {
  const success = last_success ? `Last read ${when(last_success)}.` : "Not read yet.";
  const cause = error?.replace(/\.?$/, ".");
  return { new: success, ok: `Working. ${success}`, failing: `Failing: ${cause} ${success}`, stopped: `Stopped: ${cause}` }[state];
}
