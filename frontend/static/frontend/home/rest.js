/** What the front page loads once the cards are out: all that the first moves do not need. */
/** @import {GameScreen} from "../table/game-screen.js" */
import { answerCalls } from "../challenge/entering.js";
import { followRaces } from "../challenge/race.js";
import { announceAwards } from "./awards.js";
import { offerEmbedCode } from "./embed-code.js";
import { offerNextSteps } from "./next-step.js";
import { connectPhotoField } from "./photo-field.js";
import { offerRecovery } from "./recovery-offer.js";
import { connectDealField } from "./typed-deal.js";

/** @param {GameScreen} gameScreen */
export function connectRest(gameScreen) {
  const { table } = gameScreen;
  offerEmbedCode();
  connectPhotoField();
  connectDealField(table);
  offerNextSteps(gameScreen);
  offerRecovery(table);
  announceAwards(table);
  const listeners = [followRaces(gameScreen), answerCalls(gameScreen)];
  gameScreen.hearPushes((message) => listeners.forEach((hear) => hear(message)));
  table.showSync();
}
