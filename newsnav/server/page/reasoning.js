// "Why this reply": what the words were taken for, how sure that was, and what else newsnav might have done.

import { byId, element } from "./dom.js";
import { percent } from "./wording.js";

const INTENTS = {
  TP: "Another story",
  ST: "More of this story",
  QA: "An answer",
  GR: "To be polite",
  NR: "Nothing in particular",
  II: "To talk to someone else",
};
const MODULES = {
  TP: "Bring a story",
  ST: "Tell more of the story",
  QA: "Answer",
  PP: "Offer something related",
  GR: "Acknowledge it",
  KS: "Keep quiet",
  CO: "Check what you meant",
};
// What a turn was taken for. An act that is not here is left undescribed.
const ACTS = {
  "You started a briefing.": "start",
  "You picked a story.": "open pick earlier back",
  "You asked to go on from where you were.": "resume",
  "You asked a question.": "question vague what_about identify define suggested",
  "You asked about the article itself.": "source date author is_opinion is_real link",
  "You asked for the news.": "news top budget missed headlines",
  "You asked for news on a subject.": "topic catch_up",
  "You asked for the next story.": "next other_news",
  "You asked for more of this story.": "more gist whole others one_outlet before significance outlook details",
  "You said what you want to hear in future.": "skip rarer commoner mute mute_outlet unmute unmute_all follow unfollow",
  "You managed your saved stories.": "save unsave saved",
  "You changed your daily episode.": "schedule unschedule",
  "You asked about newsnav itself.": "help list_muted list_topics unsupported",
  "You said that the last reply was wrong.": "repair mistake undo",
  "You answered yes or no.": "yes no",
  "You worked the player.": "repeat repeat_slower slower faster pause stop farewell never_mind",
  "You said something polite.": "greeting how_are_you thanks",
  "You made a remark.": "remark",
  "You stayed quiet.": "silence",
  "The words seemed meant for someone else.": "command room_talk",
};

export function showReasoning(reply) {
  const nothing = element("p", { className: "note" }, "Nothing has been said yet.");
  byId("reasoning").replaceChildren(...(reply ? explain(reply) : [nothing]));
}

function explain({ understanding, action, heard, confidence, belief, values, addressed, interest, story }) {
  // The belief is of this turn only if the policy weighed it. After a tap or a command it may be an earlier turn's.
  const wasWeighed = Object.keys(values).length > 0;
  const facts = {
    Heard: heard && `“${heard}”, ${percent(confidence)} sure`,
    "Taken as": Object.keys(ACTS).find((words) => ACTS[words].split(" ").includes(understanding.act)),
    About: understanding.focus,
    "Meant for me": wasWeighed && addressed != null && `${percent(addressed)} likely`,
    Interested: wasWeighed && story && interest != null && `${percent(interest)} likely, in the story that was open`,
    "So I chose to": MODULES[action],
  };
  const terms = Object.entries(facts).flatMap(([term, fact]) => (fact ? [element("dt", {}, term), element("dd", {}, fact)] : []));
  const list = element("dl", {}, ...terms);
  if (!wasWeighed) return [list, element("p", { className: "note" }, "That was plain, so there was nothing to weigh.")];
  const wishes = Object.entries(belief).map(([intent, [without, within]]) => [INTENTS[intent], without + within]);
  const worths = Object.entries(values).map(([module, value]) => [MODULES[module], value]);
  const best = Math.max(...Object.values(values));
  const behind = (value) => element("td", {}, value === best ? "Best" : `−${Math.ceil(best - value)}`);
  return [list, table("What you probably wanted", wishes, bar), table("My choices, in points behind the best", worths, behind)];
}

function bar(share) {
  const cell = element("td", { className: "share" }, percent(share));
  cell.style.setProperty("--share", percent(share));
  return cell;
}

function table(caption, rows, cell) {
  const line = ([name, number]) => element("tr", {}, element("th", { scope: "row" }, name), cell(number));
  return element("table", {}, element("caption", {}, caption), ...rows.sort(([, a], [, b]) => b - a).map(line));
}
