// The panel that shows the belief, the focus and why a module was chosen.

import { byId, element } from "./dom.js";

const INTENTS = { TP: "A topic", ST: "The story", QA: "An answer", GR: "A greeting", NR: "Nothing", II: "Not for me" };
const MODULES = {
  TP: "Topic presentation",
  ST: "Storytelling",
  QA: "Question answering",
  PP: "Proactive presentation",
  GR: "Greeting",
  KS: "Keep silence",
  CO: "Confirmation",
};

const percent = (share) => `${Math.round(share * 100)}%`;

export function showReasoning(reply) {
  const facts = {
    Module: `${MODULES[reply.action]} (${reply.action})`,
    Why: reply.reason,
    Focus: reply.understanding.focus ?? "None named",
    ...(reply.heard && { Heard: `“${reply.heard}”, ${percent(reply.confidence)} sure` }),
  };
  const terms = Object.entries(facts).flatMap(([term, fact]) => [element("dt", {}, term), element("dd", {}, fact)]);
  const belief = Object.entries(reply.belief).map(([intent, mass]) => row(`${INTENTS[intent]} (${intent})`, mass.map(bar)));
  const values = Object.entries(reply.values)
    .sort(([, a], [, b]) => b - a)
    .map(([action, value]) => row(MODULES[action], [element("td", {}, value.toFixed(1))]));
  byId("reasoning").replaceChildren(
    element("dl", {}, ...terms),
    table("Belief", ["You want", "No focus", "Focus"], belief),
    ...(values.length ? [table("What each module is worth", ["Module", "Value"], values)] : []),
  );
}

function bar(share) {
  const cell = element("td", { className: "share" }, percent(share));
  cell.style.setProperty("--share", percent(share));
  return cell;
}

function row(name, cells) {
  return element("tr", {}, element("th", { scope: "row" }, name), ...cells);
}

function table(caption, columns, rows) {
  const head = element("tr", {}, ...columns.map((name) => element("th", { scope: "col" }, name)));
  return element("table", {}, element("caption", {}, caption), element("thead", {}, head), element("tbody", {}, ...rows));
}
