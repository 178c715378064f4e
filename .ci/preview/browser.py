"""Chromium, driven through chromedriver as a person would drive it."""

import base64
import io
import json
import os
import re
import subprocess
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image

Point = tuple[float, float]

ENTER, ESCAPE, TAB, DELETE = "\ue007", "\ue00c", "\ue004", "\ue017"
CONTROL, SHIFT, ALT = "\ue009", "\ue008", "\ue00a"
LEFT, UP, RIGHT, DOWN, END, PAGE_DOWN = "\ue012", "\ue013", "\ue014", "\ue015", "\ue010", "\ue00f"

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE_SECONDS = 30
ON_LOOPBACK = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def announced(process: subprocess.Popen[str], pattern: str) -> str:
    """The first group of `pattern` in the first line of the process that has it."""
    assert process.stdout
    return next(found[1] for line in process.stdout if (found := re.search(pattern, line)))


def wait(test: Callable[[], object], what: object) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not test():
        assert time.monotonic() < deadline, f"never true: {what}"
        time.sleep(0.03)


class Browser:
    def __init__(self, folder: Path) -> None:
        self.downloads = folder / "downloads"
        self.driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
        port = announced(self.driver, r"successfully on port (\d+)")
        self.address = f"http://127.0.0.1:{port}/session"

        flags = [*FLAGS, f"--user-data-dir={folder / 'profile'}"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        options = {"args": flags, "prefs": {"download.default_directory": str(self.downloads)}}
        wishes = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "SEVERE"}}
        self.address += "/" + self.call("", {"capabilities": {"alwaysMatch": wishes}})["sessionId"]

    def quit(self) -> None:
        try:
            self.call("", method="DELETE")
        finally:
            self.driver.kill()

    def call(self, path: str, body: dict[str, Any] | None = None, method: str | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.address + path, data, method=method)
        try:
            return json.load(ON_LOOPBACK.open(request))["value"]
        except urllib.error.HTTPError as error:
            raise AssertionError(json.load(error)["value"]["message"]) from None

    def set_window(self, width: int, height: int, scheme: str = "light") -> None:
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        colors = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
        self.call("/goog/cdp/execute", {"cmd": "Emulation.setDeviceMetricsOverride", "params": size})
        self.call("/goog/cdp/execute", {"cmd": "Emulation.setEmulatedMedia", "params": colors})

    def value(self, expression: str) -> Any:
        """What a JavaScript expression gives, in which `$` and `$$` find elements."""
        finders = "const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];"
        return self.call("/execute/sync", {"script": f"{finders} return {expression}", "args": []})

    def until(self, condition: str) -> None:
        wait(lambda: self.value(condition), condition)

    def text(self, selector: str) -> str:
        """The text that shows in an element, which is none if it is hidden or missing."""
        element = f"$({json.dumps(selector)})"
        return self.value(f"{element}?.checkVisibility() ? {element}.innerText : ''")

    def until_says(self, selector: str, words: str) -> None:
        wait(lambda: words in self.text(selector), f"{selector} says {words}")

    def element(self, selector: str) -> str:
        self.until(f"$({json.dumps(selector)})?.checkVisibility()")
        return self.found(selector)

    def found(self, selector: str) -> str:
        (identifier,) = self.call("/element", {"using": "css selector", "value": selector}).values()
        return f"/element/{identifier}"

    def click(self, selector: str) -> None:
        self.call(self.element(selector) + "/click", {})

    def choose(self, selector: str, value: str) -> None:
        self.element(selector)
        self.call(self.found(f"{selector} [value='{value}']") + "/click", {})

    def press(self, *chords: str) -> None:
        """Each chord's keys go down in order, and then come up."""
        actions = []
        for chord in chords:
            actions += [{"type": "keyDown", "value": key} for key in chord]
            actions += [{"type": "keyUp", "value": key} for key in reversed(chord)]
        self.call("/actions", {"actions": [{"type": "key", "id": "keys", "actions": actions}]})

    def type_into(self, selector: str, text: str) -> None:
        self.click(selector)
        self.press(CONTROL + "a", *text)

    def choose_file(self, selector: str, file: Path) -> None:
        self.call(self.found(selector) + "/value", {"text": str(file)})

    def pointer(self, *steps: Point | str) -> None:
        """Each step is a pixel of the window to go to, or "Down" or "Up" for the button."""
        actions = [
            {"type": f"pointer{step}", "button": 0}
            if isinstance(step, str)
            else {"type": "pointerMove", "x": round(step[0]), "y": round(step[1]), "duration": 0}
            for step in steps
        ]
        self.call("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": actions}]})

    def screenshot(self) -> Image.Image:
        return Image.open(io.BytesIO(base64.b64decode(self.call("/screenshot")))).convert("RGB")

    def script_errors(self) -> list[str]:
        """What has gone wrong in the page since this was last asked. A refusal is no such thing."""
        entries = self.call("/se/log", {"type": "browser"})
        return [entry["message"] for entry in entries if entry["source"] != "network"]
