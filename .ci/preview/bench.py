"""A running preview of a layout, with its page open in the browser."""

import json
import os
import signal
import subprocess
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from browser import CONTROL, ENTER, Browser, Point, announced, wait

Color = tuple[int, int, int]

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


class Bench:
    def __init__(self, browser: Browser, folder: Path) -> None:
        self.browser = browser
        self.folder = folder
        self.layout = folder / "game.toml"
        self.server: subprocess.Popen[str] | None = None
        self.url = ""

    def run(self, *arguments: str) -> str:
        command = [os.environ["PUNCHBOARD"], *arguments]
        return subprocess.run(command, cwd=self.folder, check=True, capture_output=True, text=True).stdout

    def serve(self, *arguments: str) -> None:
        self.stop()
        command = [os.environ["PUNCHBOARD"], "preview", "--no-open", *arguments]
        self.server = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, text=True)
        self.url = announced(self.server, r"(http://\S+)")

    def stop(self) -> None:
        if self.server:
            self.server.kill()
            self.server.wait()

    @contextmanager
    def paused(self) -> Iterator[None]:
        assert self.server
        self.server.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.server.send_signal(signal.SIGCONT)

    def open(self, layout: str, *flags: str) -> None:
        self.layout.write_text(layout)
        self.serve(self.layout.name, *flags)
        self.visit()

    def visit(self) -> None:
        self.browser.call("/url", {"url": self.url})
        self.browser.value("performance.setResourceTimingBufferSize(100000)")
        self.browser.until_says("#total", "sheet")

    def save_in_editor(self, text: str) -> None:
        """Saves as most editors do, by renaming a new file over the old one."""
        new = self.layout.with_suffix(".tmp")
        new.write_text(text)
        new.replace(self.layout)

    def save(self) -> str:
        """Saves from the page, and gives what the file then holds."""
        self.browser.press(CONTROL + "s")
        self.browser.until_says("#status", "Saved")
        return self.layout.read_text()

    def saved_values(self) -> dict[str, Any]:
        return tomllib.loads(self.save())

    def set(self, key: str, value: str) -> None:
        self.browser.type_into(f"aside [name='{key}']", value + ENTER)

    def field(self, key: str) -> str:
        return self.browser.value(f"$(\"aside [name='{key}']\")?.value")

    def settle(self) -> None:
        """Waits until the page has fetched all that it wants, and shows the server's state."""
        version = "fetch('/state').then((answer) => answer.json()).then((state) => state.version)"
        answered = "performance.getEntriesByType('resource').map((entry) => entry.name)"

        def is_settled() -> bool:
            now = f"version={self.browser.value(version)}"
            paths = [url.split("?")[0].rsplit("/")[-1] for url in self.browser.value(answered) if url.endswith(now)]
            return "face" in paths and "face.png" in paths and self.browser.text("#status") != "Working…"

        wait(is_settled, "the page is up to date")
        self.browser.value("new Promise((done) => setTimeout(() => requestAnimationFrame(done), 80))")

    def pixel(self, point: Point) -> Point:
        """Where in the window a point of the opened piece is."""
        self.browser.until("$('#picture').dataset.version && $('#overlay').checkVisibility()")
        x, y, scale = map(float, self.browser.value("$('#overlay').dataset.camera").split())
        corner = self.browser.value("$('#overlay').getBoundingClientRect()")
        return corner["left"] + (point[0] - x) * scale, corner["top"] + (point[1] - y) * scale

    def drag(self, *points: Point) -> None:
        """With one point, this is a click."""
        self.settle()
        first, *others = map(self.pixel, points)
        self.browser.pointer(first, "Down", *others, "Up")

    def color_at(self, point: Point) -> Color:
        x, y = self.pixel(point)
        return self.browser.screenshot().getpixel((round(x), round(y)))

    def until_color(self, point: Point, color: Color) -> None:
        wait(lambda: self.color_at(point) == color, f"{point} is {color}")

    def cells(self, board: str) -> list[dict[str, Any]]:
        return json.loads(self.run("cells", self.layout.name, "--only", board, "--json"))

    def until_cell_is_at(self, point: Point, label: str) -> None:
        def is_there() -> bool:
            self.browser.pointer(self.pixel(point))
            return label in self.browser.text("#readout")

        wait(is_there, f"{label} is at {point}")

    def downloaded(self, name: str) -> Path:
        path = self.browser.downloads / name
        wait(lambda: path.exists() and not list(path.parent.glob("*.crdownload")), f"{name} is downloaded")
        return path.rename(self.folder / name)
