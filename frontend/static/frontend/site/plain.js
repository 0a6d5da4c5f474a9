/** A page that is only text. It still sends what this browser holds. */
import { cookieApi, openStore, sendUnsentPlay } from "../ui/session.js";

await sendUnsentPlay(await openStore(), cookieApi());
