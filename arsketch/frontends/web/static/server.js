// Requests to the server. See api.py for the routes.

const TOKEN = new URLSearchParams(location.search).get("token");
const TIMEOUT_MS = 5000;

/** The server said no or, with status 0, nothing. */
export class Refusal extends Error {
  constructor(status, timedOut = false) {
    super(`status ${status}`);
    this.status = status;
    this.timedOut = timedOut;
  }
}

export function address(path, query = {}) {
  return `/api/${path}?${new URLSearchParams(TOKEN ? { ...query, token: TOKEN } : query)}`;
}

export const thumbnail = (label) => address("thumbnail", { label });

/** Resolves to the answer's `blob`, and the `state` that came with it, if any did. */
export async function request(method, path, { query, body, signal, keepalive, timeoutMs = TIMEOUT_MS } = {}) {
  // AbortSignal.any would do this, but not on the older iPads that schools have.
  const controller = new AbortController(), abort = () => controller.abort();
  const timer = setTimeout(abort, timeoutMs);
  signal?.addEventListener("abort", abort);
  if (signal?.aborted) abort();
  try {
    const response = await fetch(address(path, query), { method, body, keepalive, signal: controller.signal });
    if (!response.ok) throw new Refusal(response.status);
    return { blob: await response.blob(), state: JSON.parse(response.headers.get("Arsketch-State")) };
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(0, controller.signal.aborted);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/** For a request whose failure needs no message of its own, since the next frame's would show it. */
export function tell(method, path, options) {
  request(method, path, options).catch(() => {});
}
