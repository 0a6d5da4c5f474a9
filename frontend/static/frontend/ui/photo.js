/** The player's own photo as a card back. It is kept in this browser, and never sent anywhere. */
import { withStorage } from "../sync/store.js";

const KEY = "solitaire-photo";
const [WIDTH, HEIGHT] = [360, 540];

/** @type {CSSStyleRule | undefined} */
let rule;

export function showPhoto() {
  const photo = withStorage(() => localStorage.getItem(KEY));
  document.documentElement.toggleAttribute("data-photo", Boolean(photo));
  if (!photo) return;
  // A rule is parsed once. In a custom property, the picture would be parsed for every card.
  const [sheet] = document.styleSheets;
  const cards = "[data-photo] :is(.board, .banner, .deal) .card {}";
  rule ??= /** @type {CSSStyleRule} */ (sheet.cssRules[sheet.insertRule(cards)]);
  rule.style.backgroundImage = `url("${photo}")`;
}

/** Fails if the file is no picture, or there is no room for it. @param {Blob} file */
export async function keepPhoto(file) {
  const picture = await createImageBitmap(file);
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const scale = Math.max(WIDTH / picture.width, HEIGHT / picture.height);
  const [width, height] = [picture.width * scale, picture.height * scale];
  pen.fillStyle = "#23417e"; // under what is transparent
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, (WIDTH - width) / 2, (HEIGHT - height) / 2, width, height);
  localStorage.setItem(KEY, canvas.toDataURL("image/jpeg", 0.85));
  showPhoto();
}

export function forgetPhoto() {
  withStorage(() => localStorage.removeItem(KEY));
  showPhoto();
}
