// Refreshing the feeds, and showing a refresh that is under way, whoever started it.

import { asAdmin } from "./account.js";
import { finished, request } from "./api.js";
import { byId, reporting, setText } from "./dom.js";
import { count } from "./wording.js";

const STAGES = { feeds: "Asking the feeds", pages: "Fetching articles", analysis: "Reading articles" };

export class Refresh extends EventTarget {
  #jobs = new Set(); // of one run, which ends when they all have; a Set is iterated to its end even as it grows

  /** `onNews` is called after each job, and so are listeners to the event "news". */
  constructor(onNews) {
    super();
    this.addEventListener("news", onNews);
  }

  /** A refresh that is under way knows nothing of a feed that was added since, so another is always asked for. */
  async start() {
    const { job_id: underWay } = await asAdmin("GET", "/refresh");
    this.#follow(underWay, (await asAdmin("POST", "/refresh")).job_id);
  }

  followAnyUnderWay() {
    request("GET", "/refresh").then(({ job_id }) => this.#follow(job_id), () => {});
  }

  #follow(...ids) {
    const wasIdle = !this.#jobs.size;
    for (const id of ids.filter(Boolean)) this.#jobs.add(id);
    if (wasIdle && this.#jobs.size) reporting("feeds-problem", () => this.#run());
  }

  /** The articles are counted over the whole run, since the first job may leave the second nothing to add. */
  async #run() {
    let [added, failed] = [0, 0];
    setText("refreshed", "");
    showProgress(null);
    byId("refreshing").hidden = byId("stories-refreshing").hidden = false;
    try {
      for (const id of this.#jobs) {
        const result = await finished(`/jobs/${id}`, showProgress);
        [added, failed] = [added + result.added, result.failed.length];
        this.dispatchEvent(new Event("news"));
      }
      setText("refreshed", `Refreshed: ${count(added, "new article")}${failed ? `, and ${count(failed, "feed")} failed` : ""}.`);
    } finally {
      this.#jobs.clear();
      byId("refreshing").hidden = byId("stories-refreshing").hidden = true;
    }
  }
}

function showProgress(progress) {
  setText("stage", progress?.total ? `${STAGES[progress.stage] ?? "Refreshing"}: ${progress.done} of ${progress.total}` : "Refreshing…");
  if (progress?.total) byId("progress").value = progress.done / progress.total;
  else byId("progress").removeAttribute("value");
}
