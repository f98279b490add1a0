// Today's stories, to tap.

import { listener, request } from "./api.js";
import { byId, element } from "./dom.js";

export class Stories {
  #open;
  #loads = 0;
  current = null;

  constructor(open) {
    this.#open = open;
  }

  async load() {
    const load = ++this.#loads;
    const { items } = await request("GET", `/stories?${new URLSearchParams({ listener })}`);
    if (load !== this.#loads) return;

    // Buttons are kept from one load to the next, so that the keyboard and a screen reader keep their place.
    const list = byId("stories");
    const old = new Map([...list.children].map((item) => [item.firstChild.value, item]));
    const wanted = items.map((story) => this.#fill(old.get(story.id) ?? element("li", {}, element("button")), story));
    if (wanted.length !== old.size || wanted.some((item, at) => item !== list.children[at])) {
      const focused = list.contains(document.activeElement) && document.activeElement;
      list.replaceChildren(...wanted);
      if (focused) focused.focus();
    }

    const sample = items.some((story) => story.sample) && "An invented sample. Add feeds for real news.";
    byId("stories-note").textContent = items.length ? sample || "" : "No stories. Add feeds, then refresh.";
  }

  #fill(item, story) {
    const [outlet, ...others] = story.outlets;
    const outlets = others.length ? `${outlet} and ${others.length} more` : outlet;
    const note = [outlets, story.category, story.heard && "heard"].filter(Boolean).join(" · ");
    Object.assign(item.firstChild, {
      value: story.id,
      className: story.heard ? "heard" : "",
      ariaCurrent: story.id === this.current ? "true" : null,
      onclick: () => this.#open(story),
    }).replaceChildren(element("span", { className: "story" }, story.title), element("span", { className: "note" }, note));
    return item;
  }
}
