// Whose page this is: signing in by link or token, signing out, and requests that ask for a token when they need one.

import { request } from "./api.js";
import { byId, onSubmit, reporting } from "./dom.js";

const dialog = byId("account-dialog");
const NOT_ADMIN = "That token can talk, but this needs the admin token.";
const BAD_TOKEN = "That token isn’t valid. It may have been replaced or revoked, so ask for a new one.";

let identity = { role: null, listener: null, needs_token: false };
let onChange = () => {};
let asking = null; // the promise that requests which were refused together all wait for
let wantsAdmin = false;

export const listener = () => identity.listener ?? (new URLSearchParams(location.search).get("listener") || "default");
export const listenerPath = (rest) => `/listeners/${encodeURIComponent(listener())}/${rest}`;
export const isAdmin = () => identity.role === "admin";
export const isSignedIn = () => identity.role !== null;

/** Finds out who is signed in, and calls `changed` then and after every change. */
export async function setUpAccount(changed) {
  onChange = changed;
  byId("open-account").onclick = () => signIn("");
  byId("sign-out").onclick = () => reporting("account-problem", signOut);
  onSubmit("login", () => reporting("account-problem", () => useToken(byId("token").value.trim())));
  addEventListener("hashchange", followLink);
  if (await followLink()) return;
  become(await request("GET", "/login"));
  if (!isSignedIn()) signIn("");
}

export const asListener = (...parts) => signedIn(false, parts);
export const asAdmin = (...parts) => signedIn(true, parts);

async function signedIn(admin, parts) {
  try {
    return await request(...parts);
  } catch (error) {
    const wantsToken = error.status === 401 || (error.status === 403 && admin);
    if (wantsToken && (await signIn(error.message, admin))) return request(...parts);
    throw error;
  }
}

/** Resolves to whether a token was accepted. */
export function signIn(reason, admin = false) {
  asking ??= new Promise((resolve) => {
    wantsAdmin = admin;
    byId("account-problem").textContent = dialog.returnValue = "";
    byId("account-reason").textContent = reason;
    dialog.onclose = () => {
      [asking, wantsAdmin, byId("token").value] = [null, false, ""];
      resolve(dialog.returnValue === "accepted");
    };
    dialog.showModal();
    request("GET", "/login").then(become, () => {}); // the token may have been revoked since
  });
  return asking;
}

/** Resolves to whether the address held an invitation that was accepted. */
async function followLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return false;
  history.replaceState(null, "", location.pathname + location.search);
  return useToken(token).then(
    () => true,
    (error) => void signIn(`That link didn’t sign you in. ${error.message}`),
  );
}

/** The token is tried first, so that one which won't do leaves the present sign-in as it is. */
async function useToken(token) {
  const offered = /^[ -~]+$/.test(token) && (await request("GET", "/login", undefined, { Authorization: `Bearer ${token}` }));
  if (!offered?.role || !(offered.needs_token || offered.listener)) throw new Error(BAD_TOKEN);
  if (wantsAdmin && offered.role !== "admin") throw new Error(NOT_ADMIN);
  become(await request("POST", "/login", { token }));
  dialog.close("accepted");
}

async function signOut() {
  await request("DELETE", "/login");
  byId("account-reason").textContent = "";
  become(await request("GET", "/login"));
  if (wantsAdmin && isAdmin()) dialog.close("accepted");
  else byId("token").focus();
}

function become(next) {
  if (JSON.stringify(next) === JSON.stringify(identity)) return;
  identity = next;
  const name = listener() === "default" ? "" : listener();
  const hasToken = Boolean(isSignedIn() && (next.needs_token || next.listener));
  byId("open-account").textContent = isSignedIn() ? name || (isAdmin() ? "Admin" : "Guest") : "Sign in";
  byId("open-account").ariaLabel = isSignedIn() ? `${byId("open-account").textContent}: account` : null;
  byId("account-title").textContent = isSignedIn() ? "Account" : "Sign in";
  byId("account-state").textContent = describe(next);
  byId("sign-out").hidden = !hasToken;
  byId("open-household").hidden = !isAdmin();
  document.title = name && isSignedIn() ? `${name}’s newsnav` : "newsnav";
  onChange();
}

function describe({ role, listener, needs_token }) {
  if (listener) return `You are signed in as ${listener}. Your place, your mutes and your podcast are your own.`;
  if (!role) return "Open the link that you were given, or enter a token. On the server, “newsnav tokens” shows them.";
  if (!needs_token) return "This is the server’s own machine, so you are the admin and need no token. A listener can enter theirs.";
  return role === "admin" ? "You are signed in as the admin." : "You are signed in with the shared talk token.";
}
