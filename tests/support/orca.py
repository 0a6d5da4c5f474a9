"""The Orca screen reader on a desktop of its own, with real key presses and no loudspeaker."""

import os
import re
import signal
import subprocess
from contextlib import ExitStack, suppress

from .services import until

PROGRAMS = ("orca", "Xvfb", "dbus-daemon", "dbus-send", "openbox", "xdotool", "speech-dispatcher")
FILES = {
    # Orca buffers its log.
    "data/orca/orca-customizations.py": (
        "import orca.debug\norca.debug.debugFile.reconfigure(line_buffering=True)\n"
    ),
    "data/orca/user-settings.conf": (
        '{"general": {"enableKeyEcho": false, "sayAllOnLoad": false}, "pronunciations": {},'
        ' "keybindings": {}, "profiles": {"default": {"profile": ["Default", "default"]}}}'
    ),
    "config/speech-dispatcher/speechd.conf": 'AudioOutputMethod "libao"\n',
    ".libao": "default_driver=null\n",
}
SPOKEN = re.compile(r"SPEECH OUTPUT: '(.*?)' ?(?:voice=|[{[]|$)", re.MULTILINE)


class Orca(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.log = folder / "orca.log"
        self._read = 0
        places = {"HOME": "", "XDG_DATA_HOME": "data", "XDG_CONFIG_HOME": "config"}
        places |= {"XDG_RUNTIME_DIR": "run", "XDG_CACHE_HOME": "cache"}
        self.environment = {name: str(folder / place) for name, place in places.items()}
        self.environment |= {"PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
        self.environment |= {"ACCESSIBILITY_ENABLED": "1", "GSETTINGS_BACKEND": "memory"}

    def __enter__(self):
        (self.folder / "run").mkdir(mode=0o700, parents=True)
        for name, text in FILES.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)
        try:
            self._start_desktop()
        except BaseException:
            self.close()
            raise
        return self

    def _start_desktop(self):
        screen = self._start("Xvfb", "-displayfd", "1", "-screen", "0", "900x700x24")
        self.environment["DISPLAY"] = f":{screen.stdout.readline().strip()}"
        bus = self._start("dbus-daemon", "--session", "--nofork", "--print-address")
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
        self._start("openbox")
        self._start("speech-dispatcher", "--run-single", "--timeout", "0")
        until((self.folder / "run/speech-dispatcher/speechd.sock").exists, 30)
        self._start("orca", "--debug-file", str(self.log))
        self.hear("Screen reader on")

    def _start(self, *command):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        process = subprocess.Popen(command, env=self.environment, process_group=0, **streams)

        def stop():
            with suppress(ProcessLookupError), process:
                os.killpg(process.pid, signal.SIGKILL)

        self.callback(stop)
        return process

    def _said(self):
        return SPOKEN.findall(self.log.read_text(errors="replace")) if self.log.exists() else []

    def hear(self, text):
        """Waits until this is said, and gives all that has been said since the last wait."""
        try:
            until(lambda: text in " ".join(self._said()[self._read :]), 30)
        except AssertionError:
            raise AssertionError(f"Not {text!r}, but {self._said()[self._read :]}") from None
        said = self._said()
        fresh, self._read = said[self._read :], len(said)
        return " ".join(fresh)

    def press(self, *keys):
        subprocess.run(["xdotool", "key", *keys], env=self.environment, check=True)

    def type(self, line):
        subprocess.run(["xdotool", "type", f"{line}\n"], env=self.environment, check=True)
