"""Drives Firefox, $FIREFOX or `firefox-esr`, over Marionette. It needs a display for WebGL."""

import base64
import json
import os
import socket
import subprocess
import time

from page import Page

TIMEOUT_S = 180
PREFERENCES = {
    "marionette.port": 0,  # any that is free
    "webgl.force-enabled": True,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "nimbus.rollouts.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
    "browser.startup.page": 0,
}


class Firefox:
    def __init__(self, profile):
        lines = (
            f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in PREFERENCES.items()
        )
        (profile / "user.js").write_text("\n".join(lines))
        program = os.environ.get("FIREFOX", "firefox-esr")
        command = [
            "xvfb-run",
            "-a",
            "-s",
            "-screen 0 800x560x24",
            program,
            "--marionette",
            "--no-remote",
            "--profile",
            profile,
        ]
        self.process = subprocess.Popen(command, env=os.environ | {"HOME": str(profile)})
        port, deadline = profile / "MarionetteActivePort", time.monotonic() + TIMEOUT_S
        while not (port.exists() and port.read_text()):
            assert self.process.poll() is None, "Firefox has exited, or is not installed"
            assert time.monotonic() < deadline, "Firefox does not start"
            time.sleep(0.1)
        with socket.create_connection(("127.0.0.1", int(port.read_text())), TIMEOUT_S) as connection:
            self.stream = connection.makefile("rwb")
        self.receive()
        self.call("WebDriver:NewSession", timeouts={"script": 1000 * TIMEOUT_S})

    def receive(self):
        length = b""
        while (byte := self.stream.read(1)) != b":":
            assert byte, "Firefox has exited"
            length += byte
        return json.loads(self.stream.read(int(length)))

    def call(self, method, **params):
        request = json.dumps([0, 0, method, params]).encode()
        self.stream.write(b"%d:%s" % (len(request), request))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert not error, f"{method}: {error}"
        return result

    def open(self, url):
        return Tab(self, url)

    def close(self):
        self.call("Marionette:Quit", flags=["eForceQuit"])
        self.stream.close()
        self.process.wait(TIMEOUT_S)


class Tab(Page):
    """Firefox's only one."""

    def __init__(self, browser, url):
        self.call = browser.call
        self.call("WebDriver:Navigate", url=url)
        self.run("""(() => {
            window.caught = [];
            window.addEventListener('error', ({message}) => caught.push(message));
            window.console.error = window.console.warn = (...words) => caught.push(words.join(' '));
        })()""")
        self.wait_until_loaded()

    def run(self, script):
        """It must be one expression."""
        return self.call("WebDriver:ExecuteScript", script=f"return ({script});", args=[])["value"]

    def perform(self, device, *actions):
        self.call("WebDriver:PerformActions", actions=[{"type": device, "id": device, "actions": actions}])

    def type(self, text):
        self.perform("key", *({"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")))

    def click(self, selector):
        x, y = map(round, self.middle_of(selector))
        presses = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.perform("pointer", {"type": "pointerMove", "x": x, "y": y}, *presses)

    def screenshot(self):
        return base64.b64decode(self.call("WebDriver:TakeScreenshot", full=False)["value"])

    def errors(self):
        return self.run("[...caught, document.getElementById('problem')?.textContent].filter(Boolean)")

    def close(self):
        errors = self.errors()
        self.call("WebDriver:Navigate", url="about:blank")
        assert errors == []
