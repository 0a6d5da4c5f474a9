import { make } from "./dom.js";

/** Hand the player a file. @param {string} name @param {string} text */
export function download(name, text) {
  make("a", { download: name, href: URL.createObjectURL(new Blob([text])) }).click();
}
