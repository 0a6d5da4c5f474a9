/** Listens for pushes, and comes back after every drop. The game also works without it. */

const LONGEST_WAIT_MS = 15000;

/** @param {string | undefined} token Without one, the cookie says who is calling.
 * @param {{heard: (message: any) => void, dropped: () => unknown}} listener */
export function listen(token, listener, failures = 0) {
  const retry = () => {
    if (!failures) listener.dropped();
    // Jitter, so that a restarted server does not get every tab back at once.
    const wait = Math.min(500 * 2 ** failures, LONGEST_WAIT_MS) * (0.5 + Math.random());
    setTimeout(() => listen(token, listener, failures + 1), wait);
  };
  try {
    const url = `${globalThis.location.origin.replace("http", "ws")}/ws/v1/`;
    const socket = new WebSocket(token ? `${url}?auth=token` : url);
    if (token) socket.onopen = () => socket.send(JSON.stringify({ token }));
    socket.onmessage = (event) => {
      failures = 0;
      listener.heard(JSON.parse(event.data));
    };
    socket.onclose = retry;
  } catch {
    retry();
  }
}
