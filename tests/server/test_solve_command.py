import json
import os
import pty
import subprocess
import termios

from games.engine import notation, rules
from tests.support.server import MANAGE, environment
from tests.support.tables import WIN_3, position_of, reference

LOST = reference("positions", "unwinnable")


def solve(folder, *arguments, stderr=subprocess.PIPE, **settings):
    run = subprocess.run(
        [*MANAGE, "solve", *arguments],
        env=environment(folder),
        stdout=subprocess.PIPE,
        stderr=stderr,
        **settings,
    )
    return run, [json.loads(line) for line in run.stdout.splitlines()]


def test_every_form_of_line_and_bad_ones_among_them(tmp_path):
    lines = [
        WIN_3["deck"].lower().replace(" ", ","),
        "\ufeff ",
        f"{WIN_3['deal']:,}",
        "AS AS",
        json.dumps(LOST | {"draw": 3.0}),
        json.dumps({"deal": 42, "draw": None, "moves": ["draw", "recycle"]}),
        "{",
        json.dumps({"deal": 42, "draw": 2}),
    ]
    text = "\r\n".join(lines).encode("utf-8-sig")
    run, answers = solve(tmp_path, "--draw", "3", "-", input=text)
    assert run.returncode == 1
    assert answers[0]["moves"] == answers[1]["moves"]
    assert rules.replay(position_of(WIN_3, 0), notation.parse_moves(answers[0]["moves"])).won
    assert (answers[3]["verdict"], answers[3]["moves"]) == ("unwinnable", [])
    causes = [
        "line 4: AS appears twice",
        "line 6: move 2, recycle",
        "line 7: this is not JSON",
        'line 8: "draw"',
    ]
    errors = [answer["error"] for answer in answers if "error" in answer]
    for cause, error in zip(causes, errors, strict=True):
        assert error.startswith(cause)
        assert error in run.stderr.decode()
    assert b"deal/s" not in run.stderr


def test_a_terminal_gets_a_progress_bar(tmp_path):
    (tmp_path / "deals.txt").write_text("1\n2\n", encoding="utf-16")
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    run, answers = solve(tmp_path, str(tmp_path / "deals.txt"), stderr=terminal)
    assert (run.returncode, len(answers)) == (0, 2)
    assert b"0/2" in os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)


def test_a_missing_file_is_named(tmp_path):
    run, _ = solve(tmp_path, "missing.txt")
    assert b"Cannot read missing.txt" in run.stderr


def test_a_pass_limit_comes_from_the_flag_or_the_line(tmp_path):
    lines = tmp_path / "deals"
    lines.write_text('1\n{"deal": 1, "Passes": 3, "draw_count": 1}\n')
    run, answers = solve(tmp_path, "--draw", "3", "--passes", "1", lines)
    assert [(each["draw"], each["passes"], each["verdict"]) for each in answers] == [
        (3, 1, "unwinnable"),
        (3, 3, "winnable"),
    ]
    assert "draw count" in answers[1]["warning"] in run.stderr.decode()


def test_an_empty_file_says_so(tmp_path):
    run, _ = solve(tmp_path, "-", input=b"\xef\xbb\xbf\r\n# nothing yet\r\n")
    assert (run.returncode, b"is empty" in run.stderr) == (1, True)


def test_verdict_only_gives_the_same_lines_without_moves(tmp_path):
    text = "\n".join([*map(str, range(1, 9)), json.dumps(LOST), "nonsense"]).encode()
    full = solve(tmp_path, "-", input=text)[1]
    quick = solve(tmp_path, "-", "--verdict-only", input=text)[1]
    assert [row.keys() for row in quick] == [row.keys() for row in full]
    assert [row.get("verdict") for row in quick] == [row.get("verdict") for row in full]
    assert {"winnable", "unwinnable"} <= {row.get("verdict") for row in quick}
    assert any(row.get("moves") for row in full)
    assert not any(row.get("moves") for row in quick)
