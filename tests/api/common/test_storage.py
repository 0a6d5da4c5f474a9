from django.core.management import call_command

from games.engine import notation
from games.engine.ruleset import Ruleset
from tests.support.tables import table


def test_migrations_match_the_models(db, capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out


def test_the_stored_form_of_a_position_stays_readable():
    stored = "2C3C/9D/1,0,0,2/:7S/AH4D:6H5C/:/:/:/:/:"
    expected = table("7S", "AH 4D: 6H 5C", stock="2C 3C", waste="9D", up=(1, 0, 0, 2), draw=3)
    assert notation.parse_position(stored, Ruleset(3)) == expected
