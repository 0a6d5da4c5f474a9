"""Photographs the page's own cards, for link pictures: scripts/draw-cards"""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from frontend.pages.link_pictures import BACK, CARD_HEIGHT, CARD_WIDTH, SHEET, SPOT
from games.engine.cards import CARDS

from .browser import DESKTOP, Tab, launch
from .server import Server

LAY_OUT = """(width) => {
  const [piles, slot] = [".piles", "[data-card]"].map((each) => document.querySelector(each));
  for (const each of document.querySelectorAll("body *:not(.sprite, .sprite *)"))
    each.style.visibility = "hidden";
  for (const each of document.querySelectorAll("html, body")) each.style.background = "none";
  piles.style.setProperty("--width", `${width}px`);
  for (const each of [slot, ...slot.querySelectorAll("*")]) each.style.visibility = "visible";
  slot.id = "model";
  slot.querySelector(".card").style.boxShadow = "inset 0 0 0 1px #0006";
}"""
SHOW = """(card) => {
  const [slot, face] = ["#model", "#model .face"].map((each) => document.querySelector(each));
  slot.toggleAttribute("data-card", card.length === 2);
  face.dataset.face = card;
  face.querySelector("use").setAttribute("href", `#face-${card}`);
  if (card === "spot") Object.assign(face.parentElement.style, {
    background: "#00000017", boxShadow: "inset 0 0 0 2px #ffffff38",
  });
}"""


def main():
    cards = (*CARDS, BACK, SPOT)
    sheet = Image.new("RGBA", (len(cards) * CARD_WIDTH, CARD_HEIGHT))
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        Server(Path(folder), SOLITAIRE_SOLVER_WORKERS="0") as server,
    ):
        tab = Tab(launch(playwright).new_context(**DESKTOP, device_scale_factor=2), server)
        tab.rest()
        tab.page.wait_for_selector(".preloading")
        tab.page.wait_for_load_state("networkidle")
        tab.page.evaluate(LAY_OUT, CARD_WIDTH)
        for at, card in enumerate(cards):
            tab.page.evaluate(SHOW, card)
            shot = tab.page.locator("#model .card").screenshot(omit_background=True)
            image = Image.open(BytesIO(shot)).resize((CARD_WIDTH, CARD_HEIGHT), Image.LANCZOS)
            sheet.paste(image, (at * CARD_WIDTH, 0))
    sheet.save(SHEET, quality=90)


if __name__ == "__main__":
    main()
