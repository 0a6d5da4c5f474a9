/** Trophies and medals, as stats/trophies/ gives them. */
import { draw } from "./svg.js";

/**
 * @typedef {{id: string, title: string, earned_at: string | null, new: boolean}} Award
 * @typedef {Award & {description: string, progress: number, goal: number}} Trophy
 * @typedef {Award & {month: string, medal: string, days_won: number}} Medal
 * @typedef {{results: Trophy[], medals: Medal[], waiting: boolean}} Cabinet
 */

/** @param {HTMLElement} holder Its `data-art` is the file of drawings. @param {{id: string, medal?: string}} award */
export const pictureOf = (holder, { id, medal }) =>
  draw(
    "svg",
    { viewBox: "-52 -52 104 136", "aria-hidden": "true" },
    draw("use", { href: `${holder.dataset.art}#${medal ?? id}` }),
  );

/** @param {Cabinet} cabinet */
export const newIn = ({ results, medals }) => [...medals, ...results].filter((each) => each.new);
