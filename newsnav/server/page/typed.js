// Turns outside a briefing, over HTTP. Their replies are read and not played.

import { asListener, listener } from "./account.js";
import { request } from "./api.js";

let queue = Promise.resolve(); // in order, since the first turn starts the session

/** The reply counts as heard only once `show` has had it, so a response that is lost uses up no news. */
export function typedTurn(fields, place, show) {
  const turn = queue.then(async () => {
    const reply = await post(fields, place);
    show(reply);
    await request("POST", `/sessions/${reply.session_id}/played`, { turn: reply.turn, played: 1 }).catch(() => {});
  });
  queue = turn.catch(() => {});
  return turn;
}

async function post(fields, place) {
  const turn = { ...fields, listener: listener(), addressed: true, reports_playback: true, resume: true };
  try {
    return await asListener("POST", "/turn", { ...turn, session_id: place.sessionId });
  } catch (error) {
    if (error.status !== 404 || !place.sessionId) throw error;
    return asListener("POST", "/turn", turn); // the session has expired
  }
}
