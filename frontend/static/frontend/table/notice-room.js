/** Notices lie over the foot of the felt. Columns that would reach under them tighten instead. */
import { find, findAll } from "../ui/dom.js";

const MARGIN_PX = 8;

/** @param {HTMLElement} table */
export function keepNoticesClear(table) {
  const columns = findAll(".felt .column", table);
  const notices = find(".notices", table);
  const watcher = new ResizeObserver(() => {
    const boxes = [...notices.children].map((each) => each.getBoundingClientRect());
    const { bottom } = notices.getBoundingClientRect();
    const rooms = columns.map((column) => {
      const { left, right } = column.getBoundingClientRect();
      const over = boxes.filter((box) => box.height > 1 && box.left < right && box.right > left);
      return Math.max(0, ...over.map(({ top }) => bottom - top + MARGIN_PX));
    });
    columns.forEach(({ style }, at) => (style.minHeight = `calc(100% - ${rooms[at]}px)`));
  });
  for (const element of [notices, ...notices.children]) watcher.observe(element);
}
