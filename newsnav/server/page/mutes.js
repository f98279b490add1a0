// The mutes dialog.

import { listener, request } from "./api.js";
import { button, byId, element, onSubmit, reporting } from "./dom.js";

const PATH = `/listeners/${encodeURIComponent(listener)}/preferences`;

export function setUpMutes(onChange) {
  // The list is read again before each change, since the listener can also mute by voice.
  const change = (edit, done) =>
    reporting("mutes-problem", async () => {
      const { muted } = await request("GET", PATH);
      show(await request("PUT", PATH, { muted: edit(muted) }));
      byId("mutes-status").textContent = done;
      byId("mute").value = "";
      byId("mute").focus();
      await onChange();
    });

  function show({ muted }) {
    byId("mutes-status").textContent = muted.length ? "" : "Nothing is muted.";
    byId("mutes").replaceChildren(...muted.map(item));
  }

  function item(name) {
    const unmute = () => change((muted) => muted.filter((other) => other !== name), `Unmuted ${name}.`);
    const properties = { className: "plain", ariaLabel: `Unmute ${name}` };
    return element("li", {}, element("span", { className: "name" }, name), button("Unmute", unmute, properties));
  }

  byId("open-mutes").onclick = () => {
    byId("mutes-dialog").showModal();
    reporting("mutes-problem", async () => show(await request("GET", PATH)));
  };
  onSubmit("add-mute", () => {
    const name = byId("mute").value.trim();
    if (name) change((muted) => [...muted, name], `Muted ${name}.`);
  });
}
