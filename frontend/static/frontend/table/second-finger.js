/** While a thumb rests on the screen, browsers make no click of another finger's tap. */

/** A longer or looser touch is a palm. */
const [TAP_MS, TAP_PX] = [500, 12];

export function clickForSecondFingers() {
  /** @type {PointerEvent | null} */
  let press = null;
  addEventListener("pointerdown", (event) => {
    const isSecond = event.pointerType === "touch" && !event.isPrimary;
    press = isSecond && !document.querySelector(".dragging") ? event : null;
  });
  addEventListener("pointerup", ({ pointerId, timeStamp, x, y, target }) => {
    if (press?.pointerId !== pointerId || !(target instanceof Element)) return;
    const isTap =
      timeStamp - press.timeStamp < TAP_MS && Math.hypot(x - press.x, y - press.y) < TAP_PX;
    const control = target.closest("button, a, label, summary");
    if (isTap && control instanceof HTMLElement) control.click();
  });
}
