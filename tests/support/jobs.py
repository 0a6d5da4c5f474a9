"""Background work, done in the test's own thread."""

from solitaire.work import runner


def do_all():
    """Gives how many jobs there were."""
    done = 0
    while runner.do_next():
        done += 1
    return done
