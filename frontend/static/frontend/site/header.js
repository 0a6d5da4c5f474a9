/** The header, on every page but the embed. */
import { connectLanguages } from "../ui/language.js";
import { connectMenu, showNews } from "../ui/menu.js";

connectMenu();
connectLanguages();
try {
  showNews(JSON.parse(localStorage.getItem("solitaire-saved") ?? "").news);
} catch {
  // Nothing is saved yet, or storage is blocked.
}
