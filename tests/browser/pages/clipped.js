/* Gives the text on the page that is cut off, spills out of its control, or runs into another. */
() => {
  const faults = [];
  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push("the page scrolls sideways");
  const root = document.querySelector("dialog[open]") ?? document.body;
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const frames = "button, .button, label, th, td, summary, .offer, .picture, .table, dialog";
  for (let text; (text = texts.nextNode());) {
    const parent = text.parentElement;
    const unseen = parent.closest(
      ".unseen, .bar h1, .console .controls span, .note [data-review=played], .note [data-review=better], .skip, .typing, .deal-kind, .brand, option, svg, noscript",
    );
    if (!text.data.trim() || unseen || !parent.checkVisibility({ visibilityProperty: true }))
      continue;
    const range = document.createRange();
    range.selectNode(text);
    const box = range.getBoundingClientRect();
    const frame = (parent.closest(frames) ?? page).getBoundingClientRect();
    const sideways =
      box.left < Math.max(frame.left, 0) - 1 ||
      box.right > Math.min(frame.right, page.clientWidth) + 1;
    // A line's box is taller than its ink, most of all in Thai and Devanagari.
    const upright =
      parent.closest(".table, .offer") &&
      !parent.closest(".summary") &&
      (box.top < frame.top - 4 || box.bottom > frame.bottom + 4);
    if (sideways || upright) faults.push(text.data.trim());
  }
  return faults;
};
