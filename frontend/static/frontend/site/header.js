/** What every page but the embed has: the menu, the languages, the player's photo and the call to a race. */
import { withStorage } from "../sync/store.js";
import { connectLanguages } from "../ui/language.js";
import { connectMenu, showNews } from "../ui/menu.js";
import { showPhoto } from "../ui/photo.js";

const SAVED_KEY = "solitaire-saved";

const saved = () => withStorage(() => JSON.parse(localStorage[SAVED_KEY]));

/** The table has a socket of its own, and a mere reader needs none. */
async function listen() {
  if (document.querySelector(".table.game") || !saved()?.device) return;
  (await import("../challenge/pushes.js").catch(() => null))?.listenForCalls();
}

showPhoto();
addEventListener("storage", ({ key }) => (key === SAVED_KEY ? listen() : showPhoto()));
connectMenu();
connectLanguages();
showNews(saved()?.news);
void listen();
