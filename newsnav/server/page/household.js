// The household dialog, in which the admin gives each listener a link of their own.

import { asAdmin } from "./account.js";
import { byId, copy, onOpen, onSubmit, refill, reporting, row, rowButton, setText } from "./dom.js";
import { when } from "./wording.js";

const attempt = (work) => reporting("household-problem", work);
const tell = (text) => setText("household-status", text);

export function setUpHousehold() {
  onOpen("household", list);
  byId("household-dialog").onclose = () => showInvitation(null);
  onSubmit("add-member", () => attempt(() => invite(byId("member").value.trim())));
  byId("copy-link").onclick = async () => tell((await copy("link")) ? "Copied." : "Copy the selected link.");
}

async function list() {
  const { items } = await asAdmin("GET", "/household");
  refill(byId("members"), items.map(line), byId("member"));
}

function line({ listener, invited, revoked }) {
  const renew = rowButton("New link", `for ${listener}`, () => attempt(() => invite(listener)));
  const end = !revoked && rowButton("Revoke", `${listener}’s link`, () => attempt(() => revoke(listener)));
  return row(listener, [revoked ? "Revoked." : `Invited ${when(invited)}.`], renew, end);
}

async function invite(listener) {
  showInvitation(await asAdmin("POST", "/household", { listener }));
  byId("member").value = "";
  await list();
  byId("link").focus();
}

async function revoke(listener) {
  await asAdmin("DELETE", `/household/${encodeURIComponent(listener)}`);
  showInvitation(null);
  tell(`${listener}’s link no longer works. Their place and their mutes are kept for a new one.`);
  await list();
}

function showInvitation(invitation) {
  byId("invitation").hidden = !invitation;
  byId("link").value = invitation?.link ?? "";
  byId("qr-code").removeAttribute("src");
  if (!invitation) return tell("");
  const { listener, link, qr_code } = invitation;
  const isLocal = /^(localhost|127\.|\[::1\])/.test(new URL(link).host);
  Object.assign(byId("qr-code"), { src: qr_code, alt: `QR code of ${listener}’s link` });
  setText("link-label", `${listener}’s link`);
  const reach = isLocal ? " It works only on this machine, until NEWSNAV_PUBLIC_HOSTS names the server." : "";
  tell(`This link is shown only once, and any that ${listener} had before has stopped working.${reach}`);
}
