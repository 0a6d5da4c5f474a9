/** The review's first screen: the board at some move, with what there is to say about it. */
/** @import {Move} from "../engine/moves.js" */
/** @import {Position} from "../engine/position.js" */
/** @import {Arrow} from "./arrows.js" */
/** @import {Analysis, Moment} from "./findings.js" */
import { Board } from "../board/board.js";
import { mark } from "../board/marks.js";
import { COLUMNS, viewOf } from "../board/piles.js";
import { Line } from "../engine/line.js";
import { partsOf } from "../engine/moves.js";
import { isWon } from "../engine/position.js";
import { find, make, setText } from "../ui/dom.js";
import { formatNumber, formatPercent, gettext } from "../ui/i18n.js";
import { CARD_NAMES, shortName } from "../ui/names.js";
import { Arrows } from "./arrows.js";
import { isAboutACard, momentsOf, outcomeOf, placeOf, retryFrom } from "./findings.js";
import { Graph, tabulate } from "./graph.js";
import { listMoments } from "./lists.js";
import { describe, labelOf, messageOf, verdictOf } from "./moments.js";
import { Replay } from "./replay.js";

/** @param {string} name */
const part = (name) => find(`[data-review="${name}"]`);
/** @param {string} action */
const button = (action) => find(`[data-action="${action}"]`);

export class ReviewScreen {
  board = new Board(find(".board"), null);
  replay = new Replay((at, arrival) => this.#show(at, arrival));
  #arrows = new Arrows(this.board.renderer);
  #graph = new Graph((at) => this.replay.go(at));
  #showsAll = false;
  /** @type {Analysis | null} */
  #analysis = null;
  /** @type {Moment[]} */
  #moments = [];
  /** Where two moments share a place, the one that was asked for. @type {Moment | undefined} */
  #chosen;
  /** How many of the moves on the board are the player's, and whose plan the rest are.
   * @type {{from: number, moment?: Moment} | null} */
  #branch = null;

  /** @param {Position} dealt @param {Move[]} moves The player's own. */
  constructor(dealt, moves) {
    this.line = new Line(dealt);
    this.moves = moves;
    this.#load(moves, 0);
    button("own").onclick = () => {
      this.#load(this.moves, this.#branch?.from ?? 0);
      button("play").focus(); // this button hides itself
    };
  }

  /** The move count that "Try from here" begins at, or null if it is not offered here. */
  get retryAt() {
    const { at, moves } = this.replay;
    const isPast = this.#branch && !this.#branch.moment && at > this.#branch.from;
    if (isPast || isWon(this.line.at(moves, at))) return null;
    return retryFrom(this.#analysis, Math.min(at, this.#branch?.from ?? at));
  }

  /** Plays other moves from a point of the game.
   * @param {number} from @param {Move[]} moves @param {Moment} [moment] If they are its plan. */
  playInstead(from, moves, moment) {
    this.#load([...this.moves.slice(0, from), ...moves], from, { from, moment });
    this.replay.play(Boolean(moment));
    button("play").focus({ preventScroll: true });
  }

  /** @param {Analysis} analysis @param {boolean} won */
  explain(analysis, won) {
    [this.#analysis, this.#moments] = [analysis, momentsOf(analysis)];
    const [outcome, moment] = outcomeOf(analysis, this.#moments, won);
    setText(part("verdict"), verdictOf(outcome, moment));
    setText(part("accuracy"), analysis.has_decisions ? formatNumber(analysis.accuracy) : "–");
    part("undecided").hidden = analysis.has_decisions;
    listMoments(this.#moments, (chosen) => {
      this.goTo(chosen);
      part("note").focus({ preventScroll: true });
      scrollTo({ top: 0 });
    });
    tabulate(analysis.chances, this.moves);
    part("findings").hidden = false;
    button("mistake").hidden = !this.#moments.length;
    if (moment && !this.replay.at) this.goTo(moment);
    else this.#load(this.moves, this.replay.at);
  }

  /** @param {Moment} moment */
  goTo(moment) {
    this.#chosen = moment;
    this.#load(this.moves, placeOf(moment));
  }

  goToNextMoment() {
    const [moments, shown] = [this.#moments, this.#momentAt(this.replay.at)];
    const next = shown
      ? moments[moments.indexOf(shown) + 1]
      : moments.find((moment) => placeOf(moment) > this.replay.at);
    this.goTo(next ?? moments[0]);
  }

  /** @param {boolean} showsAll Whether face-down cards show their faces. */
  reveal(showsAll) {
    this.#showsAll = showsAll;
    this.#show(this.replay.at, "still");
  }

  /** @param {Move[]} moves @param {number} at @param {{from: number, moment?: Moment} | null} branch */
  #load(moves, at, branch = null) {
    this.#branch = branch;
    const chances = branch ? [] : (this.#analysis?.chances ?? []);
    this.#graph.draw(moves.length, chances, branch ? [] : this.#moments);
    this.replay.load(moves, at);
  }

  /** @param {number} at */
  #momentAt(at) {
    const here = this.#moments.filter((moment) => !this.#branch && placeOf(moment) === at);
    return here.find((moment) => moment === this.#chosen) ?? here.at(-1);
  }

  /** @param {number} at @param {"move" | "still"} arrival */
  #show(at, arrival) {
    const [moment, planned] = [this.#momentAt(at), this.#branch?.moment];
    const chance = this.#branch ? undefined : this.#analysis?.chances[at];
    const place = at ? gettext("Move %(number)s", { number: at }) : gettext("The deal");
    const odds = gettext("chance to win %(chance)s", { chance: formatPercent(chance ?? 0) });
    const title = chance === undefined ? place : `${place} · ${odds}`;
    const made = at ? describe([this.replay.moves[at - 1]]) : "";
    this.#graph.point(
      at,
      [place, made, chance === undefined ? "" : odds].filter(Boolean).join(", "),
    );
    setText(find('[data-stat="moves"]'), formatNumber(at));
    const heading = planned
      ? gettext("The better plan")
      : moment && (moment.tip ?? labelOf(moment));
    setText(part("title"), heading ?? title);
    setText(part("label"), moment?.tip ? labelOf(moment) : "");
    setText(part("message"), moment ? messageOf(moment) : (planned?.message ?? ""));
    this.#showOffers(at, moment);
    this.#showCards(at, arrival);
    const played = moment && !isAboutACard(moment) ? this.moves[at] : undefined;
    const isInPlan = planned && at >= placeOf(planned);
    this.#showChoices(played, isInPlan ? planned.plan?.slice(at - placeOf(planned)) : moment?.plan);
  }

  /** @param {number} at @param {Moment | undefined} moment */
  #showOffers(at, moment) {
    const number = this.retryAt;
    button("retry").hidden = number === null;
    const isHere = number === at;
    setText(
      button("retry"),
      isHere || number === null
        ? gettext("Try from here")
        : gettext("Try from move %(number)s", { number: number + 1 }),
    );
    button("own").hidden = !this.#branch;
    // A last draw would show a card that its player may never have seen.
    const moves = moment?.plan?.slice(0, moment.plan.findLastIndex((move) => partsOf(move)[0]) + 1);
    button("plan").hidden = !moves?.length;
    button("plan").onclick = () => moves && this.playInstead(at, moves, moment);
  }

  /** A card that a plan uncovers stays face down: the plan is better whatever that card is.
   * @param {number} at @param {"move" | "still"} arrival */
  #showCards(at, arrival) {
    const blindFrom = this.#branch?.moment ? Math.min(this.#branch.from, at) : at;
    const known = this.line.at(this.replay.moves, blindFrom);
    const position = this.line.at(this.replay.moves, at);
    const view = viewOf(position);
    const unseen = this.#showsAll ? position.columns.flatMap(({ hidden }) => hidden) : [];
    position.columns.forEach(({ hidden, cards }, index) => {
      if (this.#showsAll) view.piles[COLUMNS[index]] = [...hidden, ...cards];
      else view.piles[COLUMNS[index]].fill(null, 0, known.columns[index].hidden.length);
    });
    this.board.show(view, arrival);
    const { renderer } = this.board;
    mark(
      renderer,
      "unturned",
      unseen.map((card) => renderer.piece(card)?.slot),
    );
    const stock = this.#showsAll ? position.stock.toReversed() : [];
    const names = stock.map((card) =>
      make("li", { className: `suit-${card[1]}`, ariaLabel: CARD_NAMES[card] }, shortName(card)),
    );
    part("stock").replaceChildren(...names);
  }

  /** Both as arrows and in words. @param {Move | undefined} played @param {Move[]} better */
  #showChoices(played, better = []) {
    const first = better.find((move) => partsOf(move)[0]) ?? better[0];
    /** @type {Arrow[]} */
    const arrows = played ? [{ move: played, kind: "played" }] : [];
    if (first) arrows.push({ move: first, kind: "better", isDrawn: first !== better[0] });
    for (const [name, moves] of Object.entries({ played: played ? [played] : [], better })) {
      part(name).hidden = !moves.length;
      setText(find("span", part(name)), moves.length ? describe(moves) : "");
    }
    this.#arrows.show(arrows);
  }
}
