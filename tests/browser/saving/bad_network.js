// Delays every request and push, and loses some requests and some replies. Seeded.
let seed = 7;
const chance = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const lag = () => new Promise((resolve) => setTimeout(resolve, chance() * 60));

const send = window.fetch;
window.fetch = async (...request) => {
  await lag();
  if (chance() < 0.07) throw new TypeError("request lost");
  const response = await send(...request);
  await lag();
  if (chance() < 0.07) throw new TypeError("reply lost");
  return response;
};

window.WebSocket = class extends WebSocket {
  set onmessage(hear) {
    super.onmessage = (event) => chance() < 0.7 && lag().then(() => hear(event));
  }
};
