/** The header, on every page but the embed. */
import { connectLanguages } from "../ui/language.js";
import { connectMenu } from "../ui/menu.js";

connectMenu();
connectLanguages();
