"""Trying sizes, and downloading what is shown."""

import json
import subprocess
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from bench import Bench
from browser import UP

GAME = """\
[vars]
cell = "2in"  # try others
word = "Go"

[board.b]
grid = "square"
side = "{vars.cell}"
rows = 6
columns = 6
"""
CARDS = """\
[deck.cards]
size = "poker"
data = "cards.csv"
front = [{ kind = "text", text = "{name} {vars.mark}", x = "10mm", y = "10mm" }]
back = [{ kind = "rect", fill = "navy" }]

[vars]
mark = "old"
"""


def words_in(pdf: Path) -> str:
    return subprocess.run(["pdftotext", pdf, "-"], check=True, capture_output=True, text=True).stdout


def job_sizes_and_sheets_follow_the_controls(bench: Bench) -> None:
    page = bench.browser
    bench.open(GAME)
    page.until_says("#total", "4 sheets of A4")
    page.click("#variables-tab")
    bench.set("cell", "1")
    page.until_says("#facts", "152.4 × 152.4 mm")
    page.until_says("#total", "1 sheet of A4")
    page.press(UP)
    page.until_says("#facts", "160.02 × 160.02 mm")

    page.click("#print-tab")
    page.choose("[name=paper]", "A5")
    page.until_says("#total", "2 sheets of A5")
    page.click("[name=guide]")
    page.until_says("#total", "3 sheets of A5")
    assert bench.save() == GAME.replace("2in", "1.05in") + '\n[print]\npaper = "A5"\nguide = true\n'


def job_a_board_is_fitted_to_sheets_as_the_command_does_it(bench: Bench) -> None:
    page = bench.browser
    (bench.folder / "other.toml").write_text(GAME)
    bench.run("fit", "other.toml", "--sheets", "2", "--write")

    bench.open(GAME)
    page.type_into("#fit-sheets", "2")
    page.click("#fit button")
    page.until_says("#total", "2 sheets")
    assert bench.save() == (bench.folder / "other.toml").read_text() != GAME


def job_downloads_are_what_is_shown_and_what_is_then_saved(bench: Bench) -> None:
    page = bench.browser
    data = bench.folder / "cards.csv"
    data.write_text("name\nImp\nOrc\n")
    bench.open(CARDS)
    page.click("#variables-tab")
    page.type_into("[name=mark]", "new")
    page.click("#download")
    page.click("#download-home")
    printed = bench.downloaded("game.pdf")
    assert "Imp new" in words_in(printed)

    page.choose("#shop", "game-crafter")
    page.click("#download-shop")
    archive = zipfile.ZipFile(bench.downloaded("game-game-crafter.zip"))
    bench.save()
    bench.run("build", "game.toml", "-o", "built.pdf")
    assert printed.read_bytes() == (bench.folder / "built.pdf").read_bytes()
    files = json.loads(bench.run("build", "game.toml", "--for", "game-crafter", "--json"))["files"]
    assert {name: archive.read(name) for name in archive.namelist()} == {
        Path(file).name: (bench.folder / file).read_bytes() for file in files
    }

    data.write_text("name\nImp\nOgre\n")
    page.choose_file("#earlier-pdf", printed)
    words = words_in(bench.downloaded("game-update.pdf"))
    assert "Ogre" in words and "Imp" not in words, words
    page.until_says("#download-outcome", 'Throw away from cards: 1 × "Orc"')
    page.choose_file("#earlier-pdf", data)
    page.until_says("#download-outcome", "Nothing was downloaded")


class SheetStandIn(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"name\nImp\nTroll\n")

    def log_message(self, format: str, *arguments: object) -> None:
        """Says nothing."""


def job_data_is_pulled_and_that_can_be_undone(bench: Bench) -> None:
    page = bench.browser
    data = bench.folder / "cards.csv"
    data.write_text("name\nImp\n")
    with HTTPServer(("127.0.0.1", 0), SheetStandIn) as sheet:
        threading.Thread(target=sheet.handle_request, daemon=True).start()
        bench.open(CARDS.replace("front =", f'source = "http://127.0.0.1:{sheet.server_port}/cards.csv"\nfront ='))
        page.click("#pull")
        page.until_says("#toast", "Troll")
    page.until_says("#facts", "2 cards")
    assert data.read_text() == "name\nImp\nTroll\n"

    page.click("#undo")
    page.until_says("#facts", "1 card")
    bench.save()
    assert data.read_text() == "name\nImp\n"
