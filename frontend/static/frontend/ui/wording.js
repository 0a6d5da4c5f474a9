/** A sentence for each of the engine's codes. The API has the same ones. */
import { gettext } from "./i18n.js";

/** @type {Record<string, string>} */
export const REFUSALS = {
  face_down: gettext("That card is face down."),
  covered: gettext("Another card lies on that one."),
  same_pile: gettext("That card is already there."),
  wrong_color: gettext("Columns alternate red and black."),
  wrong_rank: gettext("A card goes on one that is one rank higher."),
  king_only: gettext("Only a king can fill an empty column."),
  foundation_order: gettext("A foundation goes from ace to king, in order."),
  no_place: gettext("That card has nowhere to go."),
  stock_empty: gettext("The stock is empty. Turn the waste over first."),
  stock_not_empty: gettext("The waste turns over only when the stock is empty."),
  nothing_to_draw: gettext("There are no cards left to draw."),
  no_passes_left: gettext("That was the last pass through the stock."),
  already_won: gettext("The game is won before this move."),
  paused: gettext("The game is paused."),
  game_too_long: gettext("A game can have at most 10,000 moves. Undo, or deal again."),
};

/** @type {Record<string, string>} */
export const HINTS = {
  safe_foundation: gettext("No other card needs this one, so it can go up."),
  foundation: gettext("This card can go up to its foundation."),
  turns_card: gettext("This turns over a face-down card."),
  opens_move: gettext("This sets up a move that turns over a card."),
  plays_waste: gettext("This brings a card from the waste into play."),
  empties_column: gettext("This clears a column."),
  frees_card: gettext("This frees the card underneath for its foundation."),
  takes_back: gettext("Bringing this card back down makes way for a later move."),
  draw: gettext("Draw. A card that you can play is coming."),
  draw_unseen: gettext("Draw, and see what comes."),
  recycle: gettext("Turn the waste over. The next pass has a card to play."),
  stuck: gettext("No moves left."),
};
