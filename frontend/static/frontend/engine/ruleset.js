/** The rules that games differ in. Results are kept for each such mode. */

/** @typedef {{draw: number, passes?: number | null}} Ruleset With no passes, they are unlimited. */

/** @type {Ruleset[]} */
export const UNLIMITED = [1, 3].map((draw) => ({ draw, passes: null }));
/** @type {Ruleset[]} */
export const RULESETS = [
  ...UNLIMITED,
  ...[1, 3].flatMap((draw) => [1, 3].map((passes) => ({ draw, passes }))),
];

/** Without the rest of whatever names it, such as a game or the options.
 * @param {Ruleset} named */
export const rulesetOf = ({ draw, passes }) => ({ draw, passes: passes ?? null });

/** As the API names a mode. @param {Ruleset} ruleset */
export const keyOf = ({ draw, passes }) => `draw${draw}${passes ? `_passes${passes}` : ""}`;

/** @param {Ruleset} one @param {Ruleset} other */
export const isSameMode = (one, other) => keyOf(one) === keyOf(other);

/** As links and the API's queries name a mode. @param {Ruleset} ruleset */
export const queryOf = ({ draw, passes }) => `draw=${draw}${passes ? `&passes=${passes}` : ""}`;

/** The passes that Vegas allows. @param {number} draw */
export const vegasPasses = (draw) => draw;
