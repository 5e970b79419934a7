// Posting to the page's own address.
const PATIENCE_MS = 6000;
const SLOWEST_BYTES_A_MS = 20;

// Gives the status and the server's reply. The status is 0 if none came in time.
export async function post(body) {
  const bytes = [...body.values()].reduce((sum, value) => sum + (value.size ?? value.length), 0);
  const signal = AbortSignal.timeout(Math.ceil(PATIENCE_MS + bytes / SLOWEST_BYTES_A_MS));
  try {
    const response = await fetch(location.pathname, { method: "POST", body, signal, headers: { Accept: "application/json" } });
    // A proxy may be the one that refuses a large upload, and it does not answer in JSON.
    const isOurs = response.headers.get("Content-Type") === "application/json";
    const reply = response.status === 413 && !isOurs ? { error: "The file is too large." } : await response.json();
    return { status: response.status, reply };
  } catch {
    return { status: 0, reply: {} };
  }
}

export function hiddenFields(form) {
  const body = new FormData();
  for (const input of form.querySelectorAll(":scope > input[type=hidden]")) body.append(input.name, input.value);
  return body;
}
