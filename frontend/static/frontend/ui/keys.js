/** The Latin letter that a key stands for: its own, or on other layouts the one at its place.
 * @param {KeyboardEvent} event */
export function letterOf(event) {
  if (/^[ -~]$/.test(event.key)) return event.key.toLowerCase();
  return /^Key([A-Z])$/.exec(event.code)?.[1].toLowerCase() ?? "";
}

/** @param {KeyboardEvent} event */
export const isPlain = (event) => !(event.ctrlKey || event.metaKey || event.altKey);

/** In a field, every key is the field's own. @param {KeyboardEvent} event */
export const isTyped = ({ target }) =>
  target instanceof Element && target.matches("input, textarea, select");
