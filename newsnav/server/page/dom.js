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

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
