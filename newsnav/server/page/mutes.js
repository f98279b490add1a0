// The mutes dialog.

import { asListener, listenerPath } from "./account.js";
import { byId, onOpen, onSubmit, refill, reporting, row, rowButton, setText } from "./dom.js";
import { count } from "./wording.js";

export function setUpMutes(onChange) {
  // The list is read again before each change, since the listener can also mute by voice.
  const change = (edit, describe) =>
    reporting("mutes-problem", async () => {
      const { muted: before } = await asListener("GET", listenerPath("preferences"));
      const { muted: after } = await asListener("PUT", listenerPath("preferences"), { muted: edit(before) });
      byId("mute").value = "";
      onChange();
      await list(describe(after.length !== before.length));
    });

  async function list(status) {
    const { items } = await asListener("GET", listenerPath("mutes"));
    refill(byId("mutes"), items.map(line), byId("mute"));
    setText("mutes-status", status ?? (items.length ? "" : "Nothing is muted."));
  }

  function line({ name, hides, examples }) {
    const unmute = () => change((muted) => muted.filter((other) => other !== name), () => `Unmuted ${name}.`);
    const effect = hides ? `Hides ${count(hides, "recent story", "recent stories")}${hides > examples.length ? ", such as" : ""}:` : "Hides no recent story.";
    return row(name, [effect, ...examples.map((title) => `“${title}”`)], rowButton("Unmute", name, unmute));
  }

  onOpen("mutes", list);
  onSubmit("add-mute", () => {
    const name = byId("mute").value.trim();
    if (name) change((muted) => [...muted, name], (isNew) => (isNew ? `Muted ${name}.` : `${name} is muted already.`));
  });
}
