"""What we serve is what we wrote, by the word of a parser that the minifier does not use."""

import json
import subprocess

from django.templatetags.static import static

from frontend.assets.minifying import minified
from frontend.pages.offline import FILES
from frontend.translation.catalog import script_catalog
from frontend.translation.languages import NAMES, tag_of
from tests.support.server import ROOT

AWKWARD = r"""
const cookie = () => /(?:^|; )a=([^;]+)/.exec(text), half = (a) / 2 / (b); // it's /* not
if (a) / b /.test(c);
const sums = [a + +b, a - -b, a++ + b, a / /c d/.lastIndex, 1 .toString(), / /g in a, a < !--b];
const text = `a  ${ b ? `c  // d` : "/* e */" }  f` + 'g  h' + a /* i */ in b;
class A { static async *[b]() { return typeof yield_; } get c() { return a ? .5 : a?.b; } }
"""


def compare(scripts):
    run = subprocess.run(
        ["node", ROOT / "tests/node/same-tree.js"],
        input=json.dumps(scripts),
        capture_output=True,
        text=True,
    )
    return run.stdout.strip() or run.stderr


def test_every_served_script_and_style_sheet_has_the_syntax_tree_of_its_source(visitor):
    scripts = []
    for path in [*FILES.rglob("*.js"), *FILES.rglob("*.css")]:
        served = visitor.get(static(path.relative_to(FILES).as_posix())).getvalue().decode()
        assert "/**" not in served
        scripts.append([path.name, path.read_text(), served])
    assert len(scripts) > 100
    assert compare(scripts) == str(len(scripts))


def test_awkward_spaces_and_slashes_keep_their_meaning():
    assert compare([["awkward", AWKWARD, minified(AWKWARD.encode()).decode()]]) == "1"


def test_a_space_dropped_from_a_pattern_would_be_noticed():
    assert "AssertionError" in compare([["cookie", AWKWARD, AWKWARD.replace("; )", ";)")]])


def test_every_word_that_can_be_typed_is_read_in_every_language():
    catalogs = {tag_of(language): script_catalog(language) for language in NAMES}
    command = ["node", ROOT / "tests/node/typed.js"]
    run = subprocess.run(command, input=json.dumps(catalogs), capture_output=True, text=True)
    assert run.stdout.split() == list(catalogs), run.stderr


def test_safari_gets_each_property_that_it_knows_only_by_its_prefix():
    for path in FILES.rglob("*.css"):
        text = path.read_text()
        for name in ("user-select", "print-color-adjust"):
            assert text.count(f" {name}:") == text.count(f"-webkit-{name}:"), path.name
