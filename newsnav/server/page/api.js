// Requests to the server.

export const UNREACHABLE = "The server can’t be reached.";
const PATIENCE = 60_000; // milliseconds

/** A failure is an Error in words for people, with the `status` if the server answered. */
export async function request(method, path, body, headers = {}) {
  const isFile = body instanceof Blob;
  let response, text;
  try {
    response = await fetch(path, {
      method,
      headers: body ? { "Content-Type": isFile ? "text/x-opml" : "application/json", ...headers } : headers,
      body: isFile ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE),
    });
    text = await response.text();
  } catch {
    throw new Error(UNREACHABLE);
  }
  const content = text && /json/.test(response.headers.get("Content-Type")) ? JSON.parse(text) : null;
  if (response.ok) return content;
  throw refusal({ status: response.status, detail: content?.detail ?? `The server answered ${response.status}.` });
}

export const refusal = ({ status, detail }) => Object.assign(new Error(detail), { status });

/** A query string, without the fields that are empty. */
export const query = (fields) => new URLSearchParams(Object.entries(fields).filter(([, value]) => value));

/** Waits for a job to end, and gives its result. */
export async function finished(path, onProgress = () => {}) {
  for (;;) {
    const job = await request("GET", path);
    if (job.state === "done") return job.result;
    if (job.state === "failed") throw new Error(`It failed. ${job.result?.error ?? "The server’s log says why."}`);
    onProgress(job.progress);
    await new Promise((resolve) => setTimeout(resolve, 700));
  }
}
