/** The Options dialog, and the options that the style sheets act on. */
/** @import {Options} from "./options.js" */
import { findAll, setAttributes } from "../ui/dom.js";
import { dialog } from "../ui/dialogs.js";

/** Two options are one choice of faces here. */
const FACES = ["four_color", "large_index"];

/** @param {Record<string, any>} values */
const facesIn = (values) => FACES.find((name) => values[name]) ?? "classic";

/** @param {HTMLInputElement} input */
function changeBy({ name, type, value, checked }) {
  if (name === "faces") return Object.fromEntries(FACES.map((face) => [face, face === value]));
  return { [name]: type === "radio" ? value : checked };
}

/** @param {Options} options */
export function connectOptions(options) {
  const box = dialog("options");
  const inputs = /** @type {HTMLInputElement[]} */ (findAll("input[name]", box));
  for (const input of inputs) input.onchange = () => options.change(changeBy(input));
  for (const link of findAll("a", box)) link.onclick = () => box.close();

  const page = document.documentElement;
  options.watch(() => {
    for (const input of inputs) {
      const value = input.name === "faces" ? facesIn(options.values) : options.values[input.name];
      input.checked = input.type === "radio" ? value === input.value : value;
    }
    for (const [name, value] of Object.entries(options.values)) {
      // The server has written the ones that matter to the look, so that nothing shifts on load.
      const attribute = `data-${name.replaceAll("_", "-")}`;
      if (page.hasAttribute(attribute)) setAttributes(page, { [attribute]: String(value) });
    }
  });
}
