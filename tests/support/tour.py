"""Calls every route of the API. To renew the reference's examples: python -m tests.support.tour"""

import json
import re
import tempfile
from pathlib import Path

from .players import Player, over_http
from .server import ROOT, Server
from .services import until
from .tables import WIN_1

MAX_ITEMS = 2

REPLIES = ROOT / "games/api/replies.json"


def tour(player, rival, analyze):
    """Gives each call's method, route and reply. `analyze` waits for the background work."""
    game = player.load(WIN_1, -5)
    parts = {"game_id": game["id"], "credential_id": game["id"], "number": game["deal"]}
    parts |= {"day": "2026-01-01", "drill_id": player.get("drills/next/")["id"]}
    rival.load(WIN_1)
    terms = {"name": "Ana", "start": "anytime", "deal": game["deal"], "draw": 1}
    made = rival.send("POST", "challenges/", terms).body
    parts |= {"challenge_id": made["id"], "entry_id": made["entries"][0]["id"]}
    race = "challenges/{challenge_id}/"
    lobby = player.send("POST", "challenges/", terms | {"start": "together"}).body
    calls = [
        ("post", "players/", {}),
        ("post", "session/", {}),
        ("get", "me/", None),
        ("patch", "me/", {"options": {"draw": 3}}),
        ("get", "games/current/", None),
        ("get", "games/{game_id}/", None),
        ("get", "games/{game_id}/moves/", None),
        ("post", "games/{game_id}/move/", {"moves": "AS>t1"}),
        ("post", "games/{game_id}/move/", {"moves": WIN_1["moves"].split()[-5]}),
        ("post", "games/{game_id}/undo/", {}),
        ("post", "games/{game_id}/clock/", {"running": True}),
        (
            "post",
            "games/{game_id}/sync/",
            {"version": 3, "keep": game["moves"], "cursor": game["moves"]},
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
        ("get", "challenges/news/", None),
        ("get", "challenges/preview/?deal={number}", None),
        ("post", "stats/trophies/seen/", {"ids": ["first-win"]}),
        ("get", "stats/trophies/", None),
        ("get", "games/?include=moves,analysis", None),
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
    for method, path, body in calls:
        yield (
            method,
            path.partition("?")[0],
            player.send(method.upper(), path.format(**parts), body),
        )
        if path.endswith("analysis/"):
            analyze()
        if path.endswith("rematch/"):
            yield "post", race + "start/", player.send("POST", f"challenges/{lobby['id']}/start/")
            left = player.start()
            yield (
                "post",
                "games/{game_id}/resign/",
                player.send("POST", f"games/{left['id']}/resign/"),
            )


def shortened(value, name=""):
    if isinstance(value, dict):
        return {key: shortened(each, key) for key, each in value.items()}
    if isinstance(value, list):
        return [shortened(each) for each in value[: 7 if name == "tableau" else MAX_ITEMS]]
    if name in ("token", "code"):
        return name.upper()
    if name == "qr":
        return value[:30] + "…"
    is_link = isinstance(value, str) and value.startswith("http:")
    return re.sub(r":\d+/", ":8000/", re.sub("#.*", "#CODE", value)) if is_link else value


def main():
    replies = {}
    REPLIES.write_text("{}")  # an outdated example would break the schema
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        server.wait_for_solver()
        player = Player(over_http(server))
        routes = json.loads(player.transport("GET", "/api/schema/?format=json", None, {}).body)[
            "paths"
        ]

        def analyze():
            until(lambda: not player.get("stats/trophies/")["waiting"])

        for method, path, reply in tour(player, Player(over_http(server)), analyze):
            if reply.status in (200, 201):
                name = routes[f"/api/v1/{path}"][method]["operationId"]
                replies.setdefault(
                    name, {"status": str(reply.status), "body": shortened(reply.body)}
                )
    lines = (
        f"{json.dumps(name)}: {json.dumps(each, ensure_ascii=False)}"
        for name, each in replies.items()
    )
    REPLIES.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
