/** An element that the page's template is known to have. @param {string} selector @param {ParentNode} root */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return element;
}

/** @param {string} selector @param {ParentNode} root */
export function findAll(selector, root = document) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/** Write only what differs: even an equal write costs a style pass, or a repeated announcement.
 * @param {Element} element @param {Record<string, string | null>} attributes Null removes one. */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

/** @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Change a control's icon and word. @param {HTMLElement} button @param {string} icon @param {string} text */
export function showLabel(button, icon, text) {
  setAttributes(button.children[0].children[0], { href: `#icon-${icon}` });
  setText(find("span", button), text);
}

/** Text among the children stays text.
 * @param {string} tag @param {object} properties @param {(Node | string)[]} children */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Back must not bring a page's old figures with it. */
export function reloadOnReturn() {
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
