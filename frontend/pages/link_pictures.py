"""The picture that a link unfurls with: a deal's face-up cards on the felt."""

from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from PIL import Image, ImageOps

from games.engine.cards import CARDS, Card
from games.engine.deal import LAST_DEAL, deal, numbered_deck
from games.engine.ruleset import Ruleset

# The page's own cards in a row, then the back and an empty place. scripts/draw-cards makes it.
SHEET = Path(__file__).parent / "cards.webp"
BACK, SPOT = "back", "spot"
SIZE = (1200, 630)
CARD_WIDTH, CARD_HEIGHT = 140, 196
GAP, STRIP, TOP, FAN = 22, 24, 34, 74
USUAL_DEAL = 5
GREEN, WINE, BLUE = ("#1d7450", "#0e3d2c"), ("#7c2238", "#3d0f1c"), ("#25578a", "#112b47")


class Scene(NamedTuple):
    deal: int
    felt: tuple[str, str] = GREEN
    drawn: int = 0  # cards on the waste


PAGES = {"draw-3": Scene(12, GREEN, 3), "vegas": Scene(21, WINE, 3), "rules": Scene(1, BLUE)}


@require_safe
@cache_control(public=True, max_age=30 * 24 * 3600)
def picture(request: HttpRequest, number: int = USUAL_DEAL) -> HttpResponse:
    if not 1 <= number <= LAST_DEAL:
        raise Http404
    return HttpResponse(_draw(Scene(number)), content_type="image/jpeg")


@require_safe
@cache_control(public=True, max_age=30 * 24 * 3600)
def page_picture(request: HttpRequest, name: str) -> HttpResponse:
    if name not in PAGES:
        raise Http404
    return HttpResponse(_draw(PAGES[name]), content_type="image/jpeg")


def card_image(card: Card) -> Image.Image:
    left = (*CARDS, BACK, SPOT).index(card) * CARD_WIDTH
    return _sheet().crop((left, 0, left + CARD_WIDTH, CARD_HEIGHT))


def corner_of(column: int, row: int | None) -> tuple[int, int]:
    """Of a card in a column, or with no row in the top row."""
    left = (SIZE[0] - 7 * CARD_WIDTH - 6 * GAP) // 2 + column * (CARD_WIDTH + GAP)
    return left, TOP if row is None else TOP + CARD_HEIGHT + GAP + row * STRIP


@lru_cache(32)
def _draw(scene: Scene) -> bytes:
    table, dealt = _felt(*scene.felt).copy(), deal(numbered_deck(scene.deal), Ruleset(1))
    places = [(BACK, corner_of(0, None)), *((SPOT, corner_of(at, None)) for at in range(3, 7))]
    left, top = corner_of(1, None)
    places += [(dealt.stock[-1 - at], (left + FAN * at, top)) for at in range(scene.drawn)]
    for at, (hidden, cards) in enumerate(dealt.columns):
        shown = [BACK] * len(hidden) + list(cards)
        places += [(card, corner_of(at, row)) for row, card in enumerate(shown)]
    for card, corner in places:
        table.paste(image := card_image(card), corner, image)
    table.save(file := BytesIO(), "JPEG", quality=88, subsampling=0)
    return file.getvalue()


@cache
def _sheet() -> Image.Image:
    return Image.open(SHEET).convert("RGBA")


@cache
def _felt(middle: str, edge: str) -> Image.Image:
    return ImageOps.colorize(Image.radial_gradient("L").resize(SIZE), middle, edge)
