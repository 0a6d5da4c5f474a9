import json
import os
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError
from functools import partial
from pathlib import Path
from typing import Any

import webencodings
from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.engine import notation
from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import DRAW_MODES, PASS_LIMITS, Ruleset
from solitaire.deal_files import items_in
from solitaire.puzzles import read_puzzle


def milliseconds(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of milliseconds from 1")
    return int(text)


class Command(BaseCommand):
    help = "Say whether each position can be won, and how. Prints a line of JSON for each."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            help="decks, deal numbers, links, columns, piles, or JSON "
            '{"deck", "draw", "passes", "moves"}; - is stdin',
        )
        parser.add_argument("--draw", type=int, choices=DRAW_MODES, default=1)
        parser.add_argument("--passes", type=int, choices=PASS_LIMITS, help="unlimited by default")
        parser.add_argument(
            "--budget-ms", type=milliseconds, default=5000, help="CPU time for each verdict"
        )
        parser.add_argument("--verdict-only", action="store_true", help="leave `moves` empty")

    def handle(self, *args: Any, file: str, budget_ms: int, **options: Any) -> None:
        if not (items := items_in(_read(file))):
            raise CommandError(
                f"{'The input' if file == '-' else file} is empty: it holds no deal."
            )
        from games.solver.interface import decide, solve  # slow to import, so only now

        find = decide if options["verdict_only"] else solve
        find(deal(numbered_deck(1), Ruleset(3)), 1000)  # compiling is not the first line's cost
        faults = 0
        for item in tqdm(items, unit="deal", leave=False, disable=None):
            answer: dict[str, Any] = {"line": item.line}
            try:
                position = read_puzzle(
                    item.text, Ruleset.of(options), partial(_say, answer, "warning")
                )
            except ValueError as error:
                faults += 1
                _say(answer, "error", str(error))
            else:
                began = time.process_time()
                verdict, moves, states = find(position, budget_ms)
                answer |= position.ruleset._asdict()
                answer |= {"verdict": verdict, "moves": notation.format_moves(moves)}
                answer |= {
                    "states": states,
                    "cpu_ms": round((time.process_time() - began) * 1e3, 3),
                }
            self._print(answer)
        if faults:
            raise CommandError(f"{faults} of {len(items)} deals could not be read.")

    def _print(self, answer: dict[str, Any]) -> None:
        try:
            with tqdm.external_write_mode():
                self.stdout.write(json.dumps(answer))
                self.stdout.flush()
        except BrokenPipeError:  # as under `head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(0)


def _read(file: str) -> str:
    try:
        data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
    return webencodings.decode(data, "utf-8")[0]


def _say(answer: dict[str, Any], kind: str, text: str) -> None:
    """In the answer, and on standard error."""
    message = f"line {answer['line']}: {text}"
    answer[kind] = f"{answer[kind]} {text}" if kind in answer else message
    tqdm.write(message, sys.stderr)
