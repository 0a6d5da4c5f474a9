import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.api.games.serializers import Heartbeat, NewGame, Play, Undo
from games.api.players.serializers import MeChange


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("move", b"{", "not JSON"),
        ("move", b'{"moves": "\xff"}', "UTF-8"),
        ("move", b"[" * 20000, "nested"),
        ("games", b'{"draw": %s}' % (b"[" * 20 + b"]" * 20), "nested"),
        ("move", [], "JSON object"),
        ("move", {}, "moves: "),
        ("move", {"moves": []}, "1 to 1,000"),
        ("move", {"moves": ["stock"] * 1001}, "1 to 1,000"),
        ("move", {"moves": [7]}, "list of strings"),
        ("move", {"moves": ["ZZ>t1"]}, "'ZZ' is not a card"),
        ("move", {"moves": ["\ud800"]}, "is not a move"),
        ("move", {"moves": "draw", "version": "x"}, "version: "),
        ("move", {"moves": "draw", "request_id": "x" * 65}, "request_id: "),
        ("move", {"moves": "draw", "request_id": "\0"}, "request_id: "),
        ("undo", {"to": -1}, "to: "),
        ("undo", {"too": 1}, "'too' is not a field"),
        ("clock", {"running": "soon"}, "running: "),
        ("games", {"draw": 2}, "draw: Send one of: 1, 3"),
        ("games", {"draw": ""}, "draw: "),
        ("games", {"draw": True}, "draw: "),
        ("games", {"deal": 10**30}, "deal: "),
        ("games", {"deal": 1.5}, "deal: "),
        ("games", {"deal": 1, "kind": "random"}, "only one"),
        ("games", {"deck": "AS AS"}, "AS appears twice"),
    ],
)
def test_a_refusal_names_the_cause_and_changes_nothing(player, route, body, cause):
    before = player.start()
    path = "games/" if route == "games" else f"games/{before['id']}/{route}/"
    error = player.send("POST", path, body).expect(400, "invalid_request")["error"]
    assert cause in error["message"]
    assert player.current() == before


def test_a_bad_option_is_named_and_none_is_saved(player):
    before = player.get("me/")
    body = player.send("PATCH", "me/", {"options": {"draw": 3, "drew": 1}}).expect(400)
    assert "options: 'drew'" in body["error"]["message"]
    assert player.get("me/") == before


def test_a_form_is_told_to_send_json(player):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert (
        "Content-Type"
        in player.send("POST", "games/", b"draw=3", form).expect(400)["error"]["message"]
    )


def test_errors_outside_the_routes_have_the_same_shape(player):
    player.send("GET", "nothing/").expect(404, "not_found")
    player.send("GET", "games/nonsense/").expect(404, "not_found")
    player.send("PUT", "stats/").expect(405, "method_not_allowed")
    player.send("GET", "stats/", headers={"Host": "other.example"}).expect(400, "invalid_request")
    player.send("GET", "stats/", headers={"Accept": "text/html"}).expect(200)


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
) | st.sampled_from([10**30, -(10**30), "\ud800", "draw", ""])
SHAPES = {"move": Play, "undo": Undo, "clock": Heartbeat}


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=120)
@given(st.data())
def test_no_body_gives_a_500(player, data):
    game = player.start("draw")
    routes = [("POST", f"games/{game['id']}/{name}/", shape) for name, shape in SHAPES.items()]
    routes += [("POST", "games/", NewGame), ("PATCH", "me/", MeChange)]
    method, path, shape = routes[data.draw(st.integers(0, len(routes) - 1))]
    body = data.draw(st.dictionaries(st.sampled_from(list(shape().fields)), values, max_size=2))
    reply = player.send(method, path, body)
    assert reply.status in (200, 201, 400, 409, 422)
    if reply.status >= 400:
        assert player.current()["seq"] == game["seq"]


def test_a_limit_is_worded_in_each_callers_own_language(player):
    said = [
        player.send("POST", "me/join/", {"code": "a" * 201}, {"Accept-Language": language})
        for language in ("de", "en")
    ]
    german, english = (each.expect(400)["error"]["message"] for each in said)
    assert ("Zeichen" in german, "characters" in english) == (True, True)
