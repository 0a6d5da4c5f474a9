"""Stores a small site as a fixture for later releases: python -m tests.support.release NAME"""

import gzip
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from .players import Player, over_http
from .server import ROOT, Server, manage
from .services import until
from .tables import OPENING, WIN_1, WIN_3, rows


def fill(server):
    owner, script = Player.browser(over_http(server)), Player(over_http(server))
    owner.send("PATCH", "me/", {"options": {"felt": "wine", "draw": 3, "motion": "quick"}}).expect(
        200
    )
    owner.load(WIN_3)
    owner.start("draw", kind="daily")
    owner.start("draw", **OPENING)
    owner.start("draw", deal=42, passes=3)
    owner.load(WIN_1, 20)
    owner.do("coach")
    owner.play([owner.do("coach")["move"]])
    owner.do("undo", request_id="kept")
    owner.do("clock", running=False)
    until(
        lambda: all(
            (each["level"] or each["deal_verdict"] == "unwinnable") and each["accuracy"] is not None
            for each in owner.get("games/")["results"][1:]
            if each["deal"]
        )
    )
    terms = {"name": "Zoë", "start": "anytime", "deal": WIN_3["deal"], "draw": 3}
    race = f"challenges/{owner.send('POST', 'challenges/', terms).expect(201)['id']}/"
    script.send("POST", race + "join/", {"name": "李"}).expect(200)
    script.game = script.send("POST", race + "play/").expect(200)
    analysis = f"games/{script.play('draw')['id']}/analysis/"
    script.start("draw", level="easy")
    until(lambda: None not in map(script.get("games/")["results"][1].get, ("accuracy", "level")))
    script.do("pause")
    owner.send("POST", "drills/", {"solved": ["0123abcd"]}).expect(200)
    mover, lost = Player(over_http(server)), rows("mistakes")[0]
    mover.send("POST", "me/import/", {"games": owner.get("me/export/")["games"][1:3]}).expect(200)
    mover.load(lost)
    mover.start()
    until(
        lambda: all(
            e["accuracy"] is not None and e["deal_verdict"]
            for e in mover.get("games/")["results"]
            if e["deal"]
        )
    )
    first = mover.get("drills/mistakes/")["results"][0]
    mover.send("POST", "drills/", {"solved": [first["id"]]}).expect(200)
    missed = mover.get("drills/next/")["id"]
    mover.send("POST", f"drills/{missed}/result/", {"solved": False}).expect(200)
    mover.send("POST", "stats/reset/").expect(200)
    token = owner.send("POST", "me/tokens/", {"scope": "read"}).expect(201)["token"]
    code = owner.send("POST", "me/links/", {"recovery": True}).expect(201)["code"]
    reader = Player(over_http(server), {"Authorization": f"Bearer {token}"})
    shared = ["me/", "games/", "games/current/", "stats/", "stats/timeline/", "stats/site/"]
    owned = [*shared, "me/export/", "me/devices/", "me/tokens/"]
    asked = {
        owner: [*owned, "drills/"],
        mover: ["me/export/", "stats/", "drills/", "drills/mistakes/"],
        script: [*owned, analysis, "stats/mistakes/"],
        reader: [f"stats/deals/{WIN_3['deal']}/?draw=3", "stats/"],
    }
    callers = [
        {"headers": caller.headers, "answers": {path: caller.get(path) for path in paths}}
        for caller, paths in asked.items()
    ]
    return {"callers": callers, "recovery_code": code, "moves_after_redo": 21}


def main(name):
    target = ROOT / "tests/data/releases"
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        (target / f"{name}.json").write_text(json.dumps(fill(server)) + "\n")
        backup = Path(folder) / "backup"
        manage(server.folder, "backup", backup).check_returncode()
        with closing(sqlite3.connect(backup)) as database, database:
            database.execute("UPDATE django_session SET expire_date = '9000-01-01 00:00:00'")
        (target / f"{name}.sqlite3.gz").write_bytes(gzip.compress(backup.read_bytes()))


if __name__ == "__main__":
    main(sys.argv[1])
