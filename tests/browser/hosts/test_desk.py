"""The operator's desk."""

import pytest
from playwright.sync_api import expect

from solitaire.desk.site import LOGINS_AN_ADDRESS
from tests.support.players import Player, over_http
from tests.support.server import Server, manage
from tests.support.tables import WIN_1

PASSWORD = "a long pass phrase"
RUDE = "<b>Rude</b>"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("desk")
    with Server(folder, SOLITAIRE_ADMIN="on", SOLITAIRE_SOLVER_WORKERS="0") as server:
        operator = ["--noinput", "--username", "operator", "--email", "operator@example.com"]
        made = manage(folder, "createsuperuser", *operator, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        assert made.returncode == 0, made.stderr
        yield server


def log_in(page, server, password=PASSWORD):
    page.goto(f"{server.url}/admin/")
    page.get_by_label("Username").fill("operator")
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Log in").click()


def test_it_is_off_unless_asked_for(server):
    for path in ("/admin/", "/admin/login/"):
        over_http(server)("GET", path, None, {}).expect(404)


def test_an_operator_removes_a_name_closes_a_challenge_and_erases_a_player(open_tab, site):
    rude, friend = Player(over_http(site)), Player(over_http(site))
    rude.load(WIN_1)
    code = rude.send("POST", "me/links/", {"recovery": True}).expect(201)["code"]
    made = rude.send("POST", "challenges/", {"name": RUDE, "start": "anytime", "deal": 7}).body
    path = f"challenges/{made['id']}/"
    friend.send("POST", path + "join/", {"name": "Ben"}).expect(200)
    tab = open_tab(on=site)
    tab.play(["draw"])
    page, shown = tab.page, []

    def press(name, role="button"):
        shown.append(page.content())
        page.get_by_role(role, name=name, exact=True).first.click()

    log_in(page, site)
    today = page.locator("table").last.locator("tbody tr").first
    expect(today.locator("td")).to_have_text(["2", "2", "0", "2", "1"])
    expect(page.locator("svg .new").last).to_have_attribute("height", "160")
    expect(page.get_by_role("row", name="Analyses").locator("td")).to_have_text(["1", "0"])
    page.get_by_label("A challenge’s link").fill(f" {site.url}/de/challenges/{made['id']}/) ")
    press("Find the challenge")
    press(made["id"], "link")
    expect(page.get_by_role("rowheader").first).to_have_text(f"{RUDE} (host)")
    press("Remove the name")
    expect(page.get_by_role("rowheader").first).to_have_text("*** (host)")
    assert {each["name"] for each in friend.get(path)["entries"]} == {"***", "Ben"}
    rude.send("POST", path + "join/", {"name": RUDE}).expect(403)
    press("Close the challenge")
    expect(page.get_by_text("The challenge has closed.")).to_be_visible()
    friend.send("POST", path + "play/").expect(409, "challenge_closed")
    press("Player 1", "link")
    press("Erase this player", "link")
    press("Erase everything")
    expect(page.get_by_text("Erased player 1.")).to_be_visible()
    rude.send("GET", "me/").expect(401)
    assert friend.get("stats/site/")["modes"]["draw1"]["won"] == 0
    assert [(each["name"], each["host"]) for each in friend.get(path)["entries"]] == [("Ben", True)]

    page.get_by_label("A player’s number").fill(f"{site.url}/games/{tab.player.current()['id']}/")
    press("Find the player")
    expect(page.locator(".field-game_count")).to_have_text("1")
    page.goto(f"{site.url}/admin/")
    press("The log of changes", "link")
    expect(page.locator(".field-change_message")).to_have_text(
        ["Erased player 1.", "Closed the challenge.", "Removed the name of player 1."]
    )
    cookies = {each["name"]: each for each in page.context.cookies()}
    keys = [cookies[name]["value"] for name in ("solitaire_sessionid", "solitaire_operator")]
    assert not any(secret in "".join(shown) for secret in (rude.token, friend.token, code, *keys))
    assert cookies["solitaire_operator"]["path"] == "/admin/"
    swapped = {"Cookie": f"solitaire_operator={keys[0]}; solitaire_sessionid={keys[1]}"}
    over_http(site)("GET", "/admin/", None, swapped).expect(302)
    Player(over_http(site), swapped).send("GET", "me/").expect(401)
    press("Log out")
    over_http(site)("GET", "/admin/", None, {"Cookie": f"solitaire_operator={keys[1]}"}).expect(302)
    tab.visit("/")
    assert tab.assert_in_step()["moves"] == 1


def test_guessing_is_limited_for_each_address_even_with_other_limits_off(site):
    def guess(address):
        csrf = "a" * 32
        headers = {"Cookie": f"csrftoken={csrf}", "X-CSRFToken": csrf, "X-Forwarded-For": address}
        return over_http(site)("POST", "/admin/login/", None, headers).status

    answers = [guess("192.0.2.1") for _ in range(2 * LOGINS_AN_ADDRESS + 1)]  # a window may end
    assert answers[:LOGINS_AN_ADDRESS] == [200] * LOGINS_AN_ADDRESS
    assert 429 in answers
    assert guess("192.0.2.2") == 200
