// What was said on both sides, with its sources, and what might be said next.

import { button, byId, element, link } from "./dom.js";
import { dayOf } from "./wording.js";

const KEPT = 200; // lines
const LONG = 420; // characters, past which a paragraph ends with its next quotation

let shown = {}; // the last turn, and its lines
let latest = []; // the last reply's paragraphs, each with the share of the reply at which it ends

export function showSaid(text) {
  return add(element("li", { className: "said" }, element("span", { className: "unseen" }, "You: "), text));
}

/** A spoken turn comes twice if the listener had not finished after all, and the second replaces the first. */
export function showReply(reply) {
  const turn = `${reply.session_id}.${reply.turn}`;
  if (turn === shown.turn) for (const line of shown.lines) line.remove();
  shown = { turn, lines: [] };
  if (!reply.text) return;
  if (reply.heard) shown.lines.push(showSaid(reply.heard));
  let end = 0;
  latest = paragraphsOf(reply).map(({ text, source }) => ({
    node: element("div", { className: "paragraph" }, element("p", {}, text), source && cite(source)),
    end: (end += text.length + 1) / reply.text.length,
  }));
  shown.lines.push(add(element("li", { className: "reply" }, ...latest.map(({ node }) => node))));
}

/** Keeps the paragraph that is being read aloud in view. */
export function showProgress(played) {
  const { node } = latest.find(({ end }) => played < end) ?? {};
  if (!node || latest.length < 2 || node.ariaCurrent) return;
  for (const other of latest) other.node.ariaCurrent = other.node === node ? "true" : null;
  if (node !== latest[0].node) scrollTo(node);
}

/** A paragraph quotes one article. newsnav's own words go with the quotation that they lead to. */
function paragraphsOf({ segments, sources, text }) {
  const paragraphs = [];
  let own = [];
  let open = null;
  function add(source) {
    const isSame = open && (!source || (open.source.url === source.url && open.source.title === source.title));
    if (isSame && open.text.length < LONG) open.text += ` ${own.join(" ")}`;
    else paragraphs.push((open = { text: own.join(" "), source }));
    own = [];
  }
  for (const segment of [...segments, { kind: "break" }]) {
    if (segment.text) own.push(segment.text);
    if (segment.kind === "quote") add(sources[segment.source]);
    if (segment.kind !== "break") continue;
    if (own.length) add(null);
    open = null;
  }
  if (!segments.length) paragraphs.push({ text });
  // An answer about an article, such as its date or its link, cites it without quoting it.
  if (!paragraphs.some(({ source }) => source)) paragraphs.at(-1).source = sources[0];
  return paragraphs;
}

function cite({ outlet, title, url, published }) {
  const label = element("span", { className: "unseen" }, "Source: ");
  const day = published && ` · ${dayOf(published)}`;
  return element("p", { className: "source" }, label, outlet && element("b", {}, `${outlet} `), link(url, title), day);
}

function add(line) {
  const turns = byId("turns");
  byId("welcome").hidden = true;
  turns.append(line);
  if (turns.children.length > KEPT) turns.firstChild.remove();
  scrollTo(line);
  return line;
}

/** As far as it goes, unless the node is taller than the view. */
function scrollTo(node) {
  byId("transcript").scrollTop = node.offsetTop - 16;
}

export function clearTranscript() {
  byId("turns").replaceChildren();
  byId("announcer").replaceChildren();
  byId("welcome").hidden = false;
}

export function showSuggestions(texts, say) {
  const group = byId("suggestions");
  const hadFocus = group.contains(document.activeElement);
  group.replaceChildren(...texts.map((text) => button(text, () => say(text))));
  group.scrollLeft = 0;
  if (hadFocus) group.firstChild.focus({ preventScroll: true });
}

/** For screen readers. A new node is announced even if its words are the same as the last. */
export function announce(text) {
  byId("announcer").replaceChildren(element("span", {}, text));
}
