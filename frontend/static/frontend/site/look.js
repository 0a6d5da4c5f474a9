/** Runs before the first paint. A page from the cache has the look that it was stored with. */
try {
  const { options, unsentOptions } = JSON.parse(localStorage.getItem("solitaire-saved") ?? "");
  const page = document.documentElement;
  for (const [name, value] of Object.entries({ ...options, ...unsentOptions })) {
    const attribute = `data-${name.replaceAll("_", "-")}`;
    if (page.hasAttribute(attribute)) page.setAttribute(attribute, String(value));
  }
} catch {
  // Nothing is saved yet, or storage is blocked.
}
