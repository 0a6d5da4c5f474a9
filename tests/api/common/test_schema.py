import jsonschema
import pytest
from django.core.management import call_command
from drf_spectacular.generators import SchemaGenerator

from tests.support import jobs
from tests.support.players import Player
from tests.support.tables import WIN_1
from tests.support.tour import tour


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
    refused, called = [], set()
    for method, path, reply in tour(player, Player(), jobs.do_all):
        called.add((method, f"/api/v1/{path}"))
        if reply.status >= 400:
            refused.append((path.split("/")[-2], reply.status))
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
    assert documented == called


def test_the_reference_opens_with_statistics_and_shows_every_operation(schema):
    assert (schema["tags"][0]["name"], next(iter(schema["paths"]))) == (
        "stats",
        "/api/v1/stats/",
    )
    for operation in (each for item in schema["paths"].values() for each in item.values()):
        assert len(operation["summary"]) > 10
        assert "curl " in operation["description"]
        for status in operation["responses"].keys() & {"200", "201"}:
            shape = operation["responses"][status]["content"]["application/json"]
            whole = shape["schema"] | {"components": schema["components"]}
            jsonschema.validate(shape["example"], strict(whole))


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
