/** Listens for pushes, and comes back after every drop. The game also works without it. */

const LONGEST_WAIT_MS = 15000;

/** @param {string} origin @param {string | undefined} token Without one, the cookie says who is calling.
 * @param {{heard: (message: any) => void, dropped: () => unknown, back: () => unknown}} listener
 * @returns {() => void} Stops listening. */
export function listen(origin, token, listener) {
  const url = `${origin.replace("http", "ws")}/ws/v1/`;
  /** @type {WebSocket | undefined} */
  let socket;
  let failures = 0;
  let timer = 0;

  function retry() {
    if (!failures) listener.dropped();
    // Jitter, so that a restarted server does not get every tab back at once.
    const wait = Math.min(500 * 2 ** failures++, LONGEST_WAIT_MS) * (0.5 + Math.random());
    timer = setTimeout(connect, wait);
  }

  function connect() {
    try {
      socket = new WebSocket(token ? `${url}?auth=token` : url);
    } catch {
      return retry();
    }
    if (token) socket.onopen = () => socket?.send(JSON.stringify({ token }));
    socket.onmessage = (event) => {
      if (failures) listener.back();
      failures = 0;
      listener.heard(JSON.parse(event.data));
    };
    socket.onclose = retry;
  }

  // With the network back, a call to a race must not wait for the next try.
  const hurry = () => {
    if (!socket || socket.readyState !== WebSocket.CLOSED) return;
    clearTimeout(timer);
    connect();
  };
  globalThis.addEventListener?.("online", hurry);
  connect();
  return () => {
    globalThis.removeEventListener?.("online", hurry);
    clearTimeout(timer);
    if (socket) socket.onclose = null;
    socket?.close();
  };
}
