/** What every page but the embed has: the menu, the languages and the player's photo. */
import { connectLanguages } from "../ui/language.js";
import { connectMenu, showNews } from "../ui/menu.js";
import { showPhoto } from "../ui/photo.js";

showPhoto();
addEventListener("storage", ({ key }) => key !== "solitaire-saved" && showPhoto());
connectMenu();
connectLanguages();
try {
  showNews(JSON.parse(localStorage.getItem("solitaire-saved") ?? "").news);
} catch {
  // Nothing is saved yet, or storage is blocked.
}
