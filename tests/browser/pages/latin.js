/* Reports any text in Latin letters that the page ever shows or says. */
(() => {
  const SPOKEN = ["aria-label", "aria-valuetext", "title", "alt", "placeholder", "abbr"];
  // Names of languages and keys, code to copy, and the offer, which is in another language.
  const EXEMPT = "script, noscript, [translate=no], kbd, code, .offer";
  const LINKS_AND_CARDS = /https?:\S+|[AJQK][♣♦♥♠]/g;
  const check = (element, text) => {
    if (/[A-Za-z]/.test(text?.replace(LINKS_AND_CARDS, "") ?? "") && !element?.closest(EXEMPT))
      window.reportLatin(text);
  };
  const sweep = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return check(node.parentElement, node.data);
    if (node.nodeType !== Node.ELEMENT_NODE) return;
    for (const name of SPOKEN) check(node, node.getAttribute(name));
    if (node.matches("meta[name=description]")) check(node, node.content);
    node.childNodes.forEach(sweep);
  };
  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes)
      (type === "childList" ? addedNodes : [target]).forEach(sweep);
  }).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: SPOKEN,
  });
})();
