/** The review's first screen: the board at some move, with what there is to say about it. */
/** @import {Move} from "../engine/moves.js" */
/** @import {Position} from "../engine/position.js" */
/** @import {Analysis, Moment} from "./moments.js" */
import { Board } from "../board/board.js";
import { mark, markMove } from "../board/marks.js";
import { COLUMNS, viewOf } from "../board/piles.js";
import { Line } from "../engine/line.js";
import { partsOf } from "../engine/moves.js";
import { isWon } from "../engine/position.js";
import { find, make, setText } from "../ui/dom.js";
import { formatNumber, formatPercent, gettext } from "../ui/i18n.js";
import { CARD_NAMES, shortName } from "../ui/names.js";
import { Graph, listMoments, tabulate, themeLink } from "./graph.js";
import { describe, isAboutACard, momentsOf, placeOf, titleOf, verdictOf } from "./moments.js";
import { Replay } from "./replay.js";

/** @param {string} name */
const part = (name) => find(`[data-review="${name}"]`);

export class ReviewScreen {
  board = new Board(find(".board"), null);
  replay = new Replay((at, arrival) => this.#show(at, arrival));
  #graph = new Graph((at) => this.replay.go(at));
  #showsAll = false;
  /** @type {number[]} */
  #chances = [];
  /** @type {Moment[]} */
  #moments = [];
  /** Where two moments share a place, the one that was asked for. @type {Moment | undefined} */
  #chosen;

  /** @param {Position} dealt @param {Move[]} moves The player's own. */
  constructor(dealt, moves) {
    this.line = new Line(dealt);
    this.moves = moves;
    this.load(moves, 0);
  }

  get isOwnLine() {
    return this.replay.moves === this.moves;
  }

  /** @param {Move[]} moves @param {number} at */
  load(moves, at) {
    const isOwn = moves === this.moves;
    this.#graph.draw(moves.length, isOwn ? this.#chances : [], isOwn ? this.#moments : []);
    this.replay.load(moves, at);
  }

  /** @param {Analysis} analysis @param {boolean} won */
  explain(analysis, won) {
    [this.#chances, this.#moments] = [analysis.chances, momentsOf(analysis)];
    const [verdict, moment] = verdictOf(analysis, this.#moments, won);
    setText(part("verdict"), verdict);
    setText(part("accuracy"), formatNumber(analysis.accuracy));
    listMoments(this.#moments, (chosen) => {
      this.goTo(chosen);
      find('[data-action="retry"]').focus({ preventScroll: true });
      scrollTo({ top: 0 });
    });
    tabulate(this.#chances, this.moves);
    part("findings").hidden = false;
    find('[data-action="mistake"]').hidden = !this.#moments.length;
    if (moment && !this.replay.at) this.goTo(moment);
    else this.load(this.moves, this.replay.at);
  }

  /** @param {Moment} moment */
  goTo(moment) {
    this.#chosen = moment;
    this.load(this.moves, placeOf(moment));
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

  /** @param {number} at */
  #momentAt(at) {
    const here = this.#moments.filter((moment) => this.isOwnLine && placeOf(moment) === at);
    return here.find((moment) => moment === this.#chosen) ?? here.at(-1);
  }

  /** @param {number} at @param {"move" | "still"} arrival */
  #show(at, arrival) {
    const moment = this.#momentAt(at);
    const position = this.line.at(this.replay.moves, at);
    this.#showCards(position, arrival);
    const chance = this.isOwnLine ? this.#chances[at] : undefined;
    const place = at ? gettext("Move %(number)s", { number: at }) : gettext("The deal");
    const odds = gettext("chance to win %(chance)s", { chance: formatPercent(chance ?? 0) });
    const title = chance === undefined ? place : `${place} · ${odds}`;
    this.#graph.point(at, title);
    setText(find('[data-stat="moves"]'), formatNumber(at));
    setText(part("title"), moment ? titleOf(moment) : title);
    setText(part("message"), moment?.message ?? "");
    part("theme").replaceChildren(themeLink(moment));
    this.#showChoices(moment && !isAboutACard(moment) ? this.moves[at] : undefined, moment?.better);
    find('[data-action="retry"]').hidden = isWon(position);
    find('[data-action="own"]').hidden = this.isOwnLine;
  }

  /** @param {Position} position @param {"move" | "still"} arrival */
  #showCards(position, arrival) {
    const view = viewOf(position);
    const unseen = this.#showsAll ? position.columns.flatMap(({ hidden }) => hidden) : [];
    if (this.#showsAll)
      position.columns.forEach(({ hidden, cards }, index) => {
        view.piles[COLUMNS[index]] = [...hidden, ...cards];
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

  /** Both on the cards and in words. @param {Move | undefined} played @param {Move[] | undefined} better */
  #showChoices(played, better) {
    const { renderer } = this.board;
    const first = better?.find((move) => partsOf(move)[0]) ?? better?.[0];
    markMove(renderer, first ?? null, { isDrawn: first !== better?.[0] });
    markMove(renderer, played ?? null, { names: ["played", "played-goal"] });
    for (const [name, moves] of Object.entries({ played: played ? [played] : null, better })) {
      part(name).hidden = !moves;
      setText(find("span", part(name)), moves ? describe(moves) : "");
    }
  }
}
