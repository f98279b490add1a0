// Requests to the server, with a sign-in when it asks for one.

import { byId, onSubmit, reporting } from "./dom.js";

export const listener = new URLSearchParams(location.search).get("listener") || "default";
export const UNREACHABLE = "The server can’t be reached.";

export async function request(method, path, body) {
  try {
    return await send(method, path, body);
  } catch (error) {
    const wantsToken = error.status === 401 || (error.status === 403 && error.message.includes("token"));
    if (wantsToken && (await signIn(error.message))) return request(method, path, body);
    throw error;
  }
}

async function send(method, path, body) {
  const isFile = body instanceof Blob;
  const response = await fetch(path, {
    method,
    headers: body ? { "Content-Type": isFile ? "text/x-opml" : "application/json" } : {},
    body: isFile ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error(UNREACHABLE);
  });
  const content = await response.json().catch(() => null);
  if (response.ok) return content;
  throw Object.assign(new Error(content?.detail ?? `The server answered ${response.status}.`), { status: response.status });
}

let signingIn = null;

/** Resolves to whether a token was accepted. Requests that are refused together share one dialog. */
export function signIn(reason) {
  const dialog = byId("login-dialog");
  signingIn ??= new Promise((resolve) => {
    byId("login-reason").textContent = reason;
    dialog.returnValue = "";
    dialog.onclose = () => {
      signingIn = null;
      byId("token").value = "";
      resolve(dialog.returnValue === "accepted");
    };
    dialog.showModal();
  });
  return signingIn;
}

onSubmit("login", () =>
  reporting("login-problem", async () => {
    await send("POST", "/login", { token: byId("token").value });
    byId("login-dialog").close("accepted");
  }),
);
