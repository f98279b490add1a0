// Building the page. Strings only ever become text nodes, so nothing from a feed is read as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export function button(label, onclick, properties = {}) {
  return element("button", { type: "button", onclick, ...properties }, label);
}

/** A link if the address is of a web page, and plain text if not. */
export function link(url, text) {
  return /^https?:\/\//i.test(url ?? "") ? element("a", { href: url, target: "_blank", rel: "noreferrer" }, text) : text;
}

export function onSubmit(id, handle) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    handle();
  });
}

/** Runs `work`, and shows its failure in the element `id`. */
export async function reporting(id, work) {
  byId(id).textContent = "";
  try {
    await work();
  } catch (error) {
    byId(id).textContent = error.message;
  }
}

/** Only if it differs, so that a screen reader does not announce it again. */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Opens the dialog `name` from its button, without what was reported in it last time, and then runs `load`. */
export function onOpen(name, load) {
  byId(`open-${name}`).onclick = () => {
    byId(`${name}-dialog`).showModal();
    reporting(`${name}-problem`, load);
  };
}

/** Replaces a list's children, and keeps the keyboard on the control with the same `name`, or else on `fallback`. */
export function refill(list, children, fallback) {
  const focused = list.contains(document.activeElement) && document.activeElement;
  list.replaceChildren(...children);
  const same = focused && [...list.querySelectorAll("button")].find((each) => each.name === focused.name);
  if (focused) (same || fallback).focus({ preventScroll: Boolean(same) });
}

/** One line of a dialog's list: a name, notes under it, and buttons. */
export function row(name, notes, ...buttons) {
  const note = (each) => (typeof each === "string" ? element("p", { className: "note" }, each) : each);
  const about = element("div", {}, element("p", { className: "name" }, name), ...notes.map(note));
  return element("li", {}, about, element("div", { className: "row wrap" }, ...buttons));
}

/** A row's button, whose spoken name says which row it is in. */
export function rowButton(label, subject, onclick, name = `${label} ${subject}`) {
  return button(label, onclick, { className: "plain", ariaLabel: `${label} ${subject}`, name });
}

/** Copies a field's text. Without HTTPS there is no clipboard, and the text is left selected. */
export async function copy(id) {
  byId(id).select();
  return navigator.clipboard?.writeText(byId(id).value).then(() => true, () => false);
}
