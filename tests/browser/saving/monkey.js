// Seeded random input, sent from inside the page so that it comes faster than any hand.
window.monkey = async (seed, count) => {
  const chance = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const pick = (items) => items[Math.floor(chance() * items.length)];
  const any = (selector) => pick([...document.querySelectorAll(selector)]);
  const spot = (element) => {
    const box = element.getBoundingClientRect();
    return { clientX: box.x + box.width * chance(), clientY: box.y + 5 };
  };
  const point = (type, at) =>
    (document.elementFromPoint(at.clientX, at.clientY) ?? document.body).dispatchEvent(
      new PointerEvent(type, { ...at, bubbles: true, isPrimary: true, pointerId: 1 }),
    );
  const tap = (at) => point("pointerdown", at) && point("pointerup", at);
  const press = (key, ctrlKey = false) =>
    document.activeElement.dispatchEvent(
      new KeyboardEvent("keydown", { key, ctrlKey, bubbles: true }),
    );
  const card = () => spot(any("[data-card][role=button], .spot"));
  const stock = () => tap(spot(any("[data-pile=stock]")));
  const lift = () => {
    const to = spot(any(".pile"));
    point("pointerdown", card());
    point("pointermove", to);
    return to;
  };

  // Pure chance rarely hits a legal move, so some inputs aim at a card that looks as if it fits.
  const fitting = () => {
    const rank = (slot) => "A23456789TJQK".indexOf(slot.dataset.card[0]);
    const red = (slot) => "DH".includes(slot.dataset.card[1]);
    const tops = [...document.querySelectorAll(".column > [data-card]:last-child")];
    const pairs = [...document.querySelectorAll("[data-card][role=button]")].flatMap((slot) =>
      tops
        .filter((top) => rank(top) === rank(slot) + 1 && red(top) !== red(slot))
        .map((top) => [spot(slot), spot(top)]),
    );
    return pick(pairs) ?? [card(), card()];
  };

  const inputs = [
    () => fitting().forEach(tap),
    () =>
      [fitting()].forEach(
        ([from, to]) =>
          point("pointerdown", from) && point("pointermove", to) && point("pointerup", to),
      ),
    stock,
    stock,
    () => tap(card()),
    () => tap(card()),
    () => tap(card()),
    () => tap(spot(any("[data-pile=waste] > :last-child"))),
    () => [card()].forEach((at) => tap(at) && tap(at)),
    () => point("pointerup", lift()),
    lift,
    () => press(pick(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"])),
    () => press(pick(["Enter", " ", " ", "a", "d", "Escape"])),
    () => (chance() < 0.5 ? press(pick(["u", "u", "h"])) : press("y", true)),
  ];
  for (let turn = 0; turn < count; turn++) {
    pick(inputs)();
    if (document.querySelectorAll(".slot").length !== 52) throw new Error(`cards lost at ${turn}`);
    await new Promise((resolve) => setTimeout(resolve, chance() < 0.1 ? 120 : 0));
  }
  press("Escape");
};
