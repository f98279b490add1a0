// What was said on both sides, with its sources, and what might be said next.

import { button, byId, element, link } from "./dom.js";

const KEPT = 200; // lines

export function showSaid(text) {
  add(element("li", { className: "said" }, element("span", { className: "unseen" }, "You: "), text));
}

export function showReply(reply) {
  if (!reply.text) return;
  const articles = new Map(reply.sources.map((source) => [`${source.url} ${source.title}`, source]));
  const sources = element("ul", { className: "sources", ariaLabel: "Sources" }, ...[...articles.values()].map(cite));
  add(element("li", { className: "reply" }, element("p", {}, reply.text), articles.size && sources));
}

function cite({ outlet, title, url, published }) {
  const day = published && new Date(published).toLocaleDateString([], { dateStyle: "medium" });
  return element("li", {}, outlet && element("b", {}, `${outlet} `), link(url, title), day && ` · ${day}`);
}

function add(line) {
  const turns = byId("turns");
  byId("welcome").hidden = true;
  turns.append(line);
  if (turns.children.length > KEPT) turns.firstChild.remove();
  byId("transcript").scrollTop = line.offsetTop - 16; // as far as it goes, unless the line is taller than the view
}

export function showSuggestions(texts, say) {
  const group = byId("suggestions");
  const hadFocus = group.contains(document.activeElement);
  group.replaceChildren(...texts.map((text) => button(text, () => say(text))));
  group.scrollLeft = 0;
  if (hadFocus) (group.firstChild ?? group).focus();
}

/** For screen readers. A new node is announced even if its words are the same as the last. */
export function announce(text) {
  byId("announcer").replaceChildren(element("span", {}, text));
}
