import jsonschema
import pytest
from django.core.management import call_command
from drf_spectacular.generators import SchemaGenerator

from tests.support import jobs
from tests.support.players import Player
from tests.support.tables import WIN_1


def strict(schema):
    """OpenAPI's dialect as JSON Schema, with no room for undocumented fields."""
    if isinstance(schema, list):
        return [strict(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    result = {key: strict(value) for key, value in schema.items()}
    if "properties" in result:
        result["additionalProperties"] = False
    return {"anyOf": [result, {"type": "null"}]} if schema.get("nullable") else result


@pytest.fixture(scope="module")
def schema():
    return SchemaGenerator().get_schema(public=True)


def test_the_schema_is_valid_and_has_no_guesses(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")
    assert "/api/v1/games/{game_id}/move/" in (tmp_path / "schema.yaml").read_text()


def test_every_route_answers_as_the_schema_says(player, schema):
    game = player.load(WIN_1, -5)
    parts = {"game_id": game["id"], "credential_id": game["id"], "number": game["deal"]}
    parts |= {"day": "2026-01-01", "drill_id": player.get("drills/next/")["id"]}
    rival = Player()
    rival.load(WIN_1)
    terms = {"name": "Ana", "start": "anytime", "deal": game["deal"], "draw": 1}
    made = rival.send("POST", "challenges/", terms).body
    parts |= {"challenge_id": made["id"], "entry_id": made["entries"][0]["id"]}
    race = "challenges/{challenge_id}/"
    calls = [
        ("post", "players/", {}),
        ("post", "session/", {}),
        ("get", "me/", None),
        ("patch", "me/", {"options": {"draw": 3}}),
        ("get", "games/current/", None),
        ("get", "games/{game_id}/", None),
        ("get", "games/{game_id}/moves/", None),
        ("post", "games/{game_id}/move/", {"moves": "AS>t1"}),
        ("post", "games/{game_id}/clock/", {"running": True}),
        (
            "post",
            "games/{game_id}/sync/",
            {"version": 1, "keep": game["moves"], "cursor": game["moves"]},
        ),
        ("get", "games/{game_id}/record/", None),
        ("get", "games/current/record/", None),
        ("post", "deals/reserve/", {"need": {"kind": "daily", "draw": 1}}),
        *(
            ("post", f"games/{{game_id}}/{command}/", {})
            for command in ("hint", "coach", "undo", "redo", "pause", "resume", "finish", "undo")
        ),
        ("get", "games/{game_id}/replay/", None),
        ("get", "games/{game_id}/review/", None),
        *[("get", "games/{game_id}/analysis/", None)] * 2,
        ("post", "practice/", {"explain": True}),
        ("post", "practice/", {"moves": "recycle"}),
        ("get", "stats/", None),
        ("post", "games/", {"kind": "daily"}),
        ("post", "challenges/", terms),
        ("post", race + "join/", {"name": "Ben"}),
        *(("post", race + name, {}) for name in ("start/", "play/", "rematch/", "seen/")),
        ("post", "games/", {}),
        *(
            ("get", path, None)
            for path in ("challenges/", race, race + "entries/{entry_id}/replay/")
        ),
        ("delete", race + "entries/{entry_id}/", None),
        ("post", "me/tokens/", {}),
        ("post", "me/links/", {"recovery": True}),
        ("post", "me/join/preview/", {"code": player.send("POST", "me/links/").body["code"]}),
        ("post", "me/join/", {"code": player.send("POST", "me/links/").body["code"]}),
        *(("get", f"me/{name}/", None) for name in ("tokens", "devices", "export")),
        *(
            ("get", f"stats/{name}/", None)
            for name in ("timeline", "mistakes", "daily", "site", "deals/{number}", "days/{day}")
        ),
        ("get", "games/", None),
        *(("get", path, None) for path in ("drills/", "drills/mistakes/")),
        *(("get", path, None) for path in ("drills/next/", "drills/upcoming/", "stats/progress/")),
        ("post", "drills/{drill_id}/result/", {"solved": False}),
        ("post", "drills/", {"solved": ["0123abcd"]}),
        ("post", "deals/read/", {"text": "42"}),
        ("post", "me/import/", rival.get("me/export/")),
        *((method, "stats/reset/", None) for method in ("post", "delete")),
        ("delete", "me/tokens/{credential_id}/", None),
        ("delete", "me/devices/{credential_id}/", None),
        ("delete", "me/", None),
    ]
    refused = []
    for method, path, body in calls:
        reply = player.send(method.upper(), path.format(**parts), body)
        if reply.status >= 400:
            refused.append((path.split("/")[-2], reply.status))
        if reply.status == 202:
            jobs.do_all()
        responses = schema["paths"][f"/api/v1/{path}"][method]["responses"]
        shape = responses["default" if reply.status >= 400 else str(reply.status)]
        if "content" not in shape:
            assert reply.body == ""
            continue
        whole = shape["content"]["application/json"]["schema"] | {
            "components": schema["components"]
        }
        jsonschema.validate(reply.body, strict(whole))
    assert refused == [
        ("move", 422),
        ("undo", 409),
        ("practice", 422),
        ("start", 403),
        ("{entry_id}", 403),
        *[("{credential_id}", 404)] * 2,
    ]
    documented = {(method, path) for path, item in schema["paths"].items() for method in item}
    assert documented == {(method, f"/api/v1/{path}") for method, path, _ in calls}


def test_every_example_in_the_reference_runs(player, schema):
    bodies = {
        (method, path): operation["requestBody"]["content"]["application/json"]["examples"]
        for path, item in schema["paths"].items()
        for method, operation in item.items()
        if "requestBody" in operation
    }
    assert len(bodies) > 15
    race = player.send("POST", "challenges/", {"name": "Ana", "start": "anytime", "deal": 1}).body
    drill = player.get("drills/next/")
    for (method, path), examples in bodies.items():
        game = player.load(WIN_1, 0 if "sync" in path else -5)
        if "redo" in path:
            player.do("undo")
        (body,) = (example.get("value") for example in examples.values())
        assert body is not None, path
        if "code" in body:  # the one thing that a reader has to fill in
            body = {"code": player.send("POST", "me/links/").body["code"]}
        ids = {"game_id": game["id"], "challenge_id": race["id"], "drill_id": drill["id"]}
        route = path.removeprefix("/api/v1/").format(**ids)
        assert player.send(method.upper(), route, body).status in (200, 201, 204), path
