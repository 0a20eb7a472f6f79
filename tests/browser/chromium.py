"""Drives a headless Chromium, $CHROMIUM or `chromium`, over its DevTools pipe."""

import base64
import json
import os
import select
import socket
import subprocess
from urllib.parse import urljoin

from page import Page

TIMEOUT_S = 180
FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]
KEY_CODES = {"Tab": 9, "Enter": 13, " ": 32, "End": 35, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39}


class Chromium:
    def __init__(self, profile):
        self.pipe, far_end = socket.socketpair()
        program = os.environ.get("CHROMIUM", "chromium")
        # Chromium reads commands from descriptor 3 and answers on 4.
        command = [
            "sh",
            "-c",
            'exec "$@" 3<&0 4<&0 </dev/null',
            "sh",
            program,
            *FLAGS,
            f"--user-data-dir={profile}",
        ]
        with far_end:
            self.process = subprocess.Popen(command, stdin=far_end)
        self.received = b""
        self.events = []
        self.calls = 0

    def call(self, method, session=None, **params):
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params}
        self.pipe.sendall(json.dumps(request | ({"sessionId": session} if session else {})).encode() + b"\0")
        while (message := self.receive()).get("id") != self.calls:
            self.events.append(message)
        assert "error" not in message, f"{method}: {message['error']}"
        return message["result"]

    def receive(self):
        while b"\0" not in self.received:
            assert select.select([self.pipe], [], [], TIMEOUT_S)[0], "Chromium does not answer"
            piece = self.pipe.recv(1 << 20)
            assert piece, "Chromium has exited, or is not installed"
            self.received += piece
        message, self.received = self.received.split(b"\0", 1)
        return json.loads(message)

    def open(self, url):
        return Tab(self, url)

    def close(self):
        self.pipe.close()  # which makes it exit
        self.process.wait(TIMEOUT_S)


class Tab(Page):
    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.target = browser.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = browser.call("Target.attachToTarget", targetId=self.target, flatten=True)["sessionId"]
        for domain in ("Log", "Network", "Runtime"):
            self.call(f"{domain}.enable")
        self.resize(760, 400)
        self.call("Page.navigate", url=url)
        self.wait_until_loaded()

    def call(self, method, **params):
        return self.browser.call(method, self.session, **params)

    def run(self, script):
        answer = self.call("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in answer, answer["exceptionDetails"]
        return answer["result"].get("value")

    def resize(self, width, height, touch=False):
        self.call("Emulation.setTouchEmulationEnabled", enabled=touch)
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=touch,
        )

    def press(self, key):
        text = {"Enter": "\r"}.get(key, key if len(key) == 1 else "")
        for kind in ("keyDown", "keyUp"):
            self.call(
                "Input.dispatchKeyEvent",
                type=kind,
                key=key,
                text=text,
                windowsVirtualKeyCode=KEY_CODES.get(key, 0),
            )

    def click(self, selector):
        x, y = self.middle_of(selector)
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def type(self, text):
        self.call("Input.insertText", text=text)

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])

    def events(self, method):
        mine = (event for event in self.browser.events if event.get("sessionId") == self.session)
        return [event["params"] for event in mine if event["method"] == method]

    def errors(self):
        """Exceptions, whatever scripts wrote to the console, and the browser's own errors."""
        logged = [
            event["entry"] for event in self.events("Log.entryAdded") if event["entry"]["level"] == "error"
        ]
        return self.events("Runtime.exceptionThrown") + self.events("Runtime.consoleAPICalled") + logged

    def outside_requests(self):
        urls = [event["request"]["url"] for event in self.events("Network.requestWillBeSent")]
        assert self.url in urls
        home = self.url if self.url.startswith("file:") else urljoin(self.url, "/")
        return [url for url in urls if not url.startswith((home, "blob:", "data:"))]

    def close(self):
        """Every page must end without an error or a request to the outside."""
        self.browser.call("Target.closeTarget", targetId=self.target)
        assert self.errors() == []
        assert self.outside_requests() == []
