import pytest

from games.jobs import pool

_answers = {}


@pytest.fixture(autouse=True)
def remembered_answers(solver, monkeypatch):
    """Many tests end the same game, and the solver would take seconds to say the same again."""
    usual = pool.shared().run

    def run(*question, **manner):
        if question[0] not in ("analyze", "drill"):
            return usual(*question, **manner)
        if (key := repr(question)) not in _answers:
            _answers[key] = usual(*question, **manner)
        return _answers[key]

    monkeypatch.setattr(pool.shared(), "run", run)
