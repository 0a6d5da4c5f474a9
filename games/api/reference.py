"""Orders the API's reference, and gives each operation a summary and an example."""

import json
import re
from pathlib import Path
from typing import Any

from django.conf import settings

# Real replies, shortened. tests/support/tour.py writes the file.
REPLIES = Path(__file__).with_name("replies.json")
# A route's tag is the start of its path. Generated clients name their modules after the tags.
SECTIONS = {
    "stats": "A player's results, and the whole site's.",
    "games": "Past games, and dealing, playing and reviewing one.",
    "deals": "Reading a posted deal, and holding deals for play with no network.",
    "challenges": "Friends racing on one deal.",
    "drills": "Practice by theme and on one's own mistakes.",
    "practice": "The lesson's table.",
    "players": "A new player or bot.",
    "me": "Options, tokens, devices, and taking or erasing everything.",
    "session": "A browser's first call.",
}


def finished(result: dict[str, Any], **_: object) -> dict[str, Any]:
    """A hook of drf-spectacular's."""
    replies, places = json.loads(REPLIES.read_text("utf-8")), {}
    for path, item in result["paths"].items():
        for method, operation in item.items():
            summary, *rest = re.split(r"(?<=\.) ", operation["description"], maxsplit=1)
            operation["description"] = "\n\n".join([*rest, _command(method, path, operation)])
            operation["summary"] = summary
            if example := replies.get(operation["operationId"]):
                content = operation["responses"][example["status"]]["content"]
                content["application/json"]["example"] = example["body"]
            places[path] = [*SECTIONS].index(operation["tags"][0])
    result["tags"] = [{"name": name, "description": text} for name, text in SECTIONS.items()]
    result["paths"] = {
        path: result["paths"][path] for path in sorted(places, key=places.__getitem__)
    }
    return result


def _command(method: str, path: str, operation: dict[str, Any]) -> str:
    words = ["curl", *(["-X", method.upper()] if method != "get" else [])]
    if any(operation.get("security", ())):
        words.append('-H "Authorization: Bearer TOKEN"')
    if body := operation.get("requestBody"):
        (example,) = body["content"]["application/json"]["examples"].values()
        words.append(f"--json '{json.dumps(example['value'])}'")
    address = re.sub("{(.+?)}", lambda part: part[1].upper(), path)
    return (
        f"```sh\n{' '.join(words)} {settings.PUBLIC_URL or 'http://127.0.0.1:8000'}{address}\n```"
    )
