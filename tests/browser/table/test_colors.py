"""The cards keep their colors where the browser would change them."""

from io import BytesIO

import pytest
from PIL import Image

from tests.support.tables import OPENING


@pytest.mark.parametrize("way", ["forced colors", "forced dark", "print"])
def test_a_heart_stays_red_on_white(open_tab, way):
    forced = "active" if way == "forced colors" else "none"
    tab = open_tab(color_scheme="dark", forced_colors=forced)
    tab.load(OPENING)
    if way == "forced dark":
        devtools = tab.page.context.new_cdp_session(tab.page)
        devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    if way == "print":
        tab.page.emulate_media(media="print")
        face = tab.card("6H").locator(".face")
        assert face.evaluate("face => getComputedStyle(face).printColorAdjust") == "exact"
    picture = Image.open(BytesIO(tab.card("6H").locator(".face").screenshot())).convert("RGB")
    by_share = sorted(picture.getcolors(2**24), reverse=True)
    paper, ink = (color for _, color in by_share[:2])
    assert min(paper) > 215  # the dark theme dims it a little
    assert ink[0] > 150 > 60 > max(ink[1:])
