// The running order, by day and section, to search and to tap.

import { asListener, isSignedIn, listener, listenerPath } from "./account.js";
import { query, request } from "./api.js";
import { button, byId, element, onSubmit, refill, reporting, setText } from "./dom.js";
import { capitalised, dayName } from "./wording.js";

const PAGE = 30; // stories
const LARGEST_PAGE = 500;
const STALE = 60_000; // milliseconds, after which the list is read again
const TYPING = 250; // milliseconds without a key before a search
const EMPTY = {
  "marked=saved": "No saved stories. Open one, and press Save or say “save this”.",
  "marked=followed": "No followed stories. Open one, and press Follow or say “follow this”.",
};

export class Stories {
  #open;
  #loads = 0;
  #wanted = PAGE;
  #current = null;
  #shown = "";

  constructor(open) {
    this.#open = open;
    let timer;
    const filter = () => {
      this.#wanted = PAGE;
      return this.load();
    };
    byId("search").oninput = () => {
      clearTimeout(timer);
      timer = setTimeout(filter, TYPING);
    };
    onSubmit("filters", filter);
    byId("which").onchange = byId("day").onchange = filter;
    byId("more").onclick = () => this.#showMore();
    const refresh = () => document.hidden || this.load();
    document.addEventListener("visibilitychange", refresh);
    setInterval(refresh, STALE);
  }

  /** `current` is the open story's id, if that has changed. */
  async load(current = this.#current) {
    this.#current = current;
    const load = ++this.#loads;
    if (!isSignedIn()) return this.#show({ items: [], more: false }, "Sign in to see the stories.");
    try {
      const list = await this.#read();
      if (load !== this.#loads) return;
      this.#showFilters(list);
      this.#show(list, noteOn(list));
    } catch (error) {
      if (load === this.#loads) setText("stories-note", `The list may be out of date. ${error.message}`);
    }
  }

  async #read() {
    const filters = query({ listener: listener(), order: "sections", q: byId("search").value.trim(), day: byId("day").value });
    let list = { items: [] };
    do {
      const page = query({ offset: list.items.length, limit: Math.min(LARGEST_PAGE, this.#wanted - list.items.length) });
      const next = await request("GET", `/stories?${filters}&${page}&${byId("which").value}`);
      list = { ...next, items: [...list.items, ...next.items] };
    } while (list.more && list.items.length < this.#wanted);
    return list;
  }

  async #showMore() {
    const first = this.#wanted;
    this.#wanted += PAGE;
    await this.load();
    byId("stories").querySelectorAll(".pick")[first]?.focus();
  }

  #showFilters({ sections, days, today }) {
    const bySection = sections.map((section) => [String(query({ section })), capitalised(section)]);
    setOptions("which", [["", "All stories"], ["marked=saved", "Saved"], ["marked=followed", "Followed"], ...bySection]);
    setOptions("day", [["", "All days"], ...days.map((day) => [day, dayName(day, today)])]);
  }

  #show({ items, more, today }, note) {
    setText("stories-note", note);
    byId("more").hidden = !more;
    const shown = JSON.stringify([items, today, this.#current]);
    if (shown === this.#shown) return; // so that a screen reader keeps its place
    this.#shown = shown;
    const days = grouped(items, (story) => story.day).flatMap(([day, ofDay]) => [
      element("h3", {}, dayName(day, today)),
      ...grouped(ofDay, headingOf).flatMap(([heading, stories]) => [
        element("h4", {}, heading),
        element("ol", {}, ...stories.map((story) => this.#item(story))),
      ]),
    ]);
    refill(byId("stories"), days, byId("stories-title"));
  }

  #item(story) {
    const [outlet, ...others] = story.outlets;
    const outlets = others.length ? `${outlet} and ${others.length} more` : outlet;
    const marks = ["opinion", "saved", "followed", "heard"].filter((mark) => story[mark]);
    const isCurrent = story.id === this.#current;
    const pick = element(
      "button",
      { name: story.id, className: `pick ${story.heard ? "heard" : ""}`, ariaCurrent: isCurrent ? "true" : null },
      element("span", { className: "story" }, story.title),
      element("span", { className: "note" }, [outlets, ...marks].filter(Boolean).join(" · ")),
    );
    pick.onclick = () => this.#open(story.id);
    const toggles = [this.#toggle(story, "saved", "Save"), this.#toggle(story, "followed", "Follow")];
    return element("li", {}, pick, isCurrent && element("div", { className: "row marks" }, ...toggles));
  }

  #toggle(story, mark, label) {
    const change = async () => {
      const others = (await asListener("GET", listenerPath("preferences")))[mark].filter(
        ({ id, url }) => id !== story.id && !(url && url === story.url),
      );
      await asListener("PUT", listenerPath("preferences"), { [mark]: story[mark] ? others : [...others, { id: story.id }] });
      await this.load();
    };
    return button(label, () => reporting("stories-note", change), { name: mark, ariaPressed: String(story[mark]) });
  }
}

const headingOf = ({ main, section }) => (main ? "Main news" : capitalised(section ?? "other news"));

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) (groups.get(keyOf(item)) ?? groups.set(keyOf(item), []).get(keyOf(item))).push(item);
  return [...groups];
}

function noteOn({ items, days }) {
  if (items.length) return items.some((story) => story.sample) ? "An invented sample. Add feeds for real news." : "";
  if (!days.length) return "No stories yet. Add feeds, then refresh.";
  const isNarrowed = byId("search").value.trim() || byId("day").value;
  return (!isNarrowed && EMPTY[byId("which").value]) || "No story matches, or those that do are muted.";
}

/** The chosen option stays, even if the news no longer has it. */
function setOptions(id, options) {
  const select = byId(id);
  const { value, text } = select.selectedOptions[0];
  const all = options.some(([other]) => other === value) ? options : [...options, [value, text]];
  if (String(all) === String([...select.options].map((option) => [option.value, option.text]))) return;
  select.replaceChildren(...all.map(([other, label]) => new Option(label, other, false, other === value)));
}
