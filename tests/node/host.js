// Asks tests/node/hosted.py to work the server: a line that begins with "!", answered in JSON.
import { createInterface } from "node:readline";

const answers = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

export async function host(deed) {
  console.log(`!${deed}`);
  return JSON.parse((await answers.next()).value);
}
