/** Listens for the call to a race, on every page but the table, which has a socket of its own. */
import { listenForCalls, saved } from "../challenge/pushes.js";

/** A mere reader needs no socket. */
const listen = () => saved()?.device && listenForCalls();

addEventListener("storage", listen);
listen();
