"""Every list that the schema lets a caller send, at ten times its limit."""

import json
import tracemalloc
from uuid import uuid4

import pytest
from drf_spectacular.generators import SchemaGenerator

from tests.support.tables import WIN_1


def lists_in(schema, components, path=()):
    if "$ref" in schema:
        yield from lists_in(components[schema["$ref"].rpartition("/")[2]], components, path)
    for each in (*schema.get("oneOf", ()), *schema.get("allOf", ())):
        yield from lists_in(each, components, path)
    for name, inner in schema.get("properties", {}).items():
        yield from lists_in(inner, components, (*path, name))
    if schema.get("type") == "array":
        yield path, schema["maxItems"]
        yield from lists_in(schema["items"], components, (*path, 0))


def every_list():
    schema = SchemaGenerator().get_schema(public=True)
    for route, methods in schema["paths"].items():
        for method, operation in methods.items():
            if body := operation.get("requestBody"):
                shape = body["content"]["application/json"]["schema"]
                for path, limit in lists_in(shape, schema["components"]["schemas"]):
                    yield method.upper(), route.removeprefix("/api/v1/"), path, limit


def holding(path, value):
    for step in reversed(path):
        value = [value] if step == 0 else {step: value}
    return json.dumps(value, separators=(",", ":")).encode()


@pytest.mark.parametrize("item", [0, "draw", {}], ids=repr)
def test_a_list_far_past_its_limit_gets_a_short_refusal(player, item):
    game, found = player.load(WIN_1, 1), list(every_list())
    assert len(found) > 12
    for method, route, path, limit in found:
        route = route.format(game_id=game["id"], challenge_id=uuid4())
        reply = player.send(method, route, holding(path, [item] * 10 * limit))
        assert reply.status in (400, 413), (route, path)
        assert len(reply.body["error"]["message"]) < 700, (route, path)
    assert player.current()["seq"] == game["seq"]


def test_the_refusal_names_the_limit_or_the_first_bad_item(player):
    def refusal(solved):
        return player.send("POST", "drills/", {"solved": solved}).expect(400)["error"]["message"]

    assert refusal([0] * 51) == "solved: This list is too long. Its limit is 50."
    assert refusal(["0123abcd", None, None]) == "solved.1: This field may not be null."


@pytest.mark.parametrize(("item", "count"), [(0, 2_000_000), ([], 1_300_000)], ids=repr)
def test_the_largest_body_is_never_built_up_item_by_item(player, item, count):
    body = holding(["drills"], [item] * count)
    tracemalloc.start()
    try:
        player.send("POST", "me/import/", body).expect(400, "invalid_request")
        assert tracemalloc.get_traced_memory()[1] < 15 * len(body)
    finally:
        tracemalloc.stop()
