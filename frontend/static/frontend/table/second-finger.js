/** While a thumb rests on the screen, browsers make no click of another finger's tap. */

/** @param {PointerEvent} event */
const controlAt = ({ clientX, clientY }) =>
  document.elementFromPoint(clientX, clientY)?.closest("button, a, label, summary");

export function clickForSecondFingers() {
  /** @type {{id: number, control: unknown} | null} */
  let press = null;
  addEventListener("pointerdown", (event) => {
    const isSecond = event.pointerType === "touch" && !event.isPrimary;
    press = isSecond ? { id: event.pointerId, control: controlAt(event) } : null;
  });
  addEventListener("pointerup", (event) => {
    const control = press?.id === event.pointerId && controlAt(event);
    if (control instanceof HTMLElement && control === press?.control) control.click();
  });
}
