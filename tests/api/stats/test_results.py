from tests.support.tables import WIN_1, WINS


def test_no_results_at_first(player):
    empty = {"played": 0, "won": 0, "win_rate": None, "best_time_ms": None, "fewest_moves": None}
    empty |= {"average_time_ms": None, "average_moves": None, "best_score": None}
    empty |= {"average_accuracy": None, "strength": None}
    empty |= dict.fromkeys(
        ("won_unassisted", "current_streak", "best_streak", "winnable_played"), 0
    )
    assert player.get("stats/") == {"modes": {"draw1": empty, "draw3": empty}, "since": None}


def test_untouched_deals_and_custom_decks_never_count(player):
    player.start()
    player.do("pause")
    player.start(WIN_1["moves"], deck=WIN_1["deck"])
    assert (player.game["status"], player.results(1)["played"]) == ("won", 0)


def test_a_game_counts_once_from_its_first_move_even_undone(player):
    player.start("draw", draw=3)
    player.do("undo")
    assert player.results(3)["played"] == 1
    player.play("draw")
    assert (player.results(3)["played"], player.results(1)["played"]) == (1, 0)


def test_records_keep_the_best_of_each(player, wait):
    short, long = (row for row in WINS if row["draw"] == 1)
    for row, seconds in ((short, 9), (long, 4)):
        player.load(row, -1)
        wait(seconds)
        for _ in range(2):
            player.do("finish", request_id=str(seconds))
    player.start("draw")
    assert player.results(1) == {
        "played": 3,
        "won": 2,
        "win_rate": 2 / 3,
        "won_unassisted": 2,
        "winnable_played": 2,
        "current_streak": 2,
        "best_streak": 2,
        "average_time_ms": 6500,
        "average_moves": len(f"{short['moves']} {long['moves']}".split()) / 2,
        "best_score": max(game["score"]["standard"] for game in player.get("games/")["results"]),
        "best_time_ms": 4000,
        "average_accuracy": None,
        "strength": None,
        "fewest_moves": len(short["moves"].split()),
    }
