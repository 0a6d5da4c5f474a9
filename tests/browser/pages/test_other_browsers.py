"""Firefox and WebKit, through Selenium."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

from tests.support.browser import PILES, piles_of
from tests.support.players import Player, over_http
from tests.support.relay import Relay
from tests.support.services import free_port, until
from tests.support.tables import OPENING

READY = ".table[data-status=playing]:not([data-pending])"


@contextmanager
def firefox(needs):
    needs("firefox-esr", "geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(
        options, webdriver.FirefoxService(shutil.which("geckodriver"))
    ) as driver:
        yield driver


@contextmanager
def webkit(needs):
    needs("WebKitWebDriver", "xvfb-run", "dbus-launch")
    port, options = free_port(), webdriver.WebKitGTKOptions()
    command = [
        "xvfb-run",
        "-a",
        "dbus-launch",
        "--exit-with-x11",
        "WebKitWebDriver",
        f"--port={port}",
    ]
    process = subprocess.Popen(command, process_group=0)
    try:
        with socket.socket() as probe:
            until(lambda: probe.connect_ex(("127.0.0.1", port)) == 0)
        with webdriver.Remote(f"http://127.0.0.1:{port}", options=options) as driver:
            yield driver
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


@pytest.mark.parametrize("start", [firefox, webkit])
def test_it_plays_drags_reloads_and_resumes(start, server, needs, monkeypatch):
    for name in ("SE_OFFLINE", "SE_AVOID_STATS"):
        monkeypatch.setenv(name, "true")
    with start(needs) as driver, Relay(server) as relay:

        def find(selector):
            until(lambda: driver.find_elements(By.CSS_SELECTOR, selector))
            return driver.find_element(By.CSS_SELECTOR, selector)

        def piles():
            return driver.execute_script(f"return ({PILES})(document.querySelector('.table'))")

        def reload():
            driver.refresh()
            find(READY)

        driver.set_window_size(1000, 760)
        driver.get(relay.url)
        find(READY)
        cookies = {cookie["name"]: cookie["value"] for cookie in driver.get_cookies()}
        jar = "; ".join(f"{name}={value}" for name, value in cookies.items())
        player = Player(over_http(server), {"Cookie": jar, "X-CSRFToken": cookies["csrftoken"]})
        find(f"[data-game='{player.load(OPENING)['id']}']")  # by the push
        reload()
        face = find("[data-card=AC] .face")
        assert face.value_of_css_property("background-color").replace(" ", "").count("255,254,251")

        ActionChains(driver).click(find("[data-card=AC]")).perform()
        drag = ActionChains(driver).click_and_hold(find("[data-card='6H']")).move_by_offset(20, 5)
        drag.move_to_element(find("[data-card='7C']")).release().perform()
        find(READY)
        relay.cut()
        ActionChains(driver).click(find("[data-pile=stock]")).perform()
        find("[data-action=pause]").click()
        find("[data-action=resume]").click()
        find("[data-saved=device]")
        assert find("[data-notice=message]").text == ""
        relay.mend()
        reload()
        assert player.line() == ["AC>f", "6H>t6", "draw"]
        assert piles() == piles_of(player.current()["board"])
        find("[data-action=undo]").click()
        until(lambda: player.current()["moves"] == 2)
