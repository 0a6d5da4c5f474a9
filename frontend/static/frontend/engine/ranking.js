/** The first item with the highest score. Scores are compared place by place, like Python's tuples.
 * @template T @param {T[]} items @param {(item: T) => number[]} scoreOf @returns {T | undefined} */
export function highest(items, scoreOf) {
  let [best, record] = [items.at(0), items.length ? scoreOf(items[0]) : []];
  for (const item of items.slice(1)) {
    const score = scoreOf(item);
    const at = score.findIndex((part, place) => part !== record[place]);
    if (score[at] > record[at]) [best, record] = [item, score];
  }
  return best;
}
