// Numbers and times, in words.

export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;
export const percent = (share) => `${Math.round(share * 100)}%`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** The server gives a date that has no time as 10:00 UTC, and it is the same date wherever it is read. */
export function dayOf(time) {
  const isDayOnly = new Date(time).toISOString().endsWith("T10:00:00.000Z");
  return new Date(time).toLocaleDateString([], { dateStyle: "medium", timeZone: isDayOnly ? "UTC" : undefined });
}

/** `day` and `today` are dates such as 2026-03-14. */
export function dayName(day, today) {
  const named = { 0: "Today", 1: "Yesterday" }[(new Date(today) - new Date(day)) / 86_400_000];
  const year = day.slice(0, 4) === today.slice(0, 4) ? undefined : "numeric";
  return named ?? new Date(day).toLocaleDateString([], { weekday: "long", day: "numeric", month: "long", year, timeZone: "UTC" });
}
