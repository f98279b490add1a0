// The sessions that this browser has had, by which it shows the transcript again. The place itself is on the server.

import { listener } from "./account.js";
import { request } from "./api.js";

const KEPT = 10; // sessions
const AWAY = 5 * 60_000; // milliseconds
const SITTING = 3 * 3600_000; // milliseconds, after which Start begins a new briefing

export class Place {
  #key = `place of ${listener()}`;
  #session = null; // its id, and the time of its last reply

  /** None after a reload or a while away. A new session takes up the place, which another device may have moved. */
  get sessionId() {
    return Date.now() - this.#session?.at < AWAY ? this.#session.id : undefined;
  }

  /** Whether Start should go on with the last story. */
  get isUnfinished() {
    const { at, ended } = this.#read();
    return !ended && Date.now() - at < SITTING;
  }

  note(reply) {
    this.#session = { id: reply.session_id, at: Date.now() };
    const sessions = [...new Set([...this.#read().sessions, reply.session_id])].slice(-KEPT);
    this.#write({ sessions, at: Date.now(), ended: reply.ended });
  }

  /** What was said and replied, less any session that has expired. */
  async transcript() {
    const read = (id) => request("GET", `/sessions/${id}/transcript`).then(({ items }) => items, () => []);
    return (await Promise.all(this.#read().sessions.map(read))).flat();
  }

  forget() {
    this.#write({ sessions: [], at: 0 });
  }

  // A browser that is set to keep no site data throws at any use of its storage. Only the transcript is then lost.
  #read() {
    try {
      return JSON.parse(localStorage[this.#key]);
    } catch {
      return { sessions: [], at: 0 };
    }
  }

  #write(place) {
    try {
      localStorage[this.#key] = JSON.stringify(place);
    } catch {}
  }
}
