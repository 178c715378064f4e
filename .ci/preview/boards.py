"""Painting boards, and moving their places."""

import shutil
from pathlib import Path

from bench import BLUE, RED, WHITE, Bench
from browser import DOWN, ENTER, RIGHT, SHIFT

LAYOUTS = Path(__file__).parents[2] / "layouts"

COLORS = '[colors]\nlava = "#ff0000"\nsea = "#0000ff"\n\n'
SQUARES = COLORS + '[board.b]\ngrid = "square"\nside = "20mm"\nrows = 5\ncolumns = 5\n'
MAPPED = """\
[board.b]
grid = "square"
side = "20mm"
map = '''
g g w
g w w
g g .
'''

[board.b.legend]
g = { fill = "white" }  # grass
w = { fill = "blue" }
"""
PLACES = """\
[board.b]
grid = "places"
width = "12cm"
height = "8cm"
places = { Ash = ["2cm", "2cm"], Elm = ["10cm", "2cm"] }
links = [{ between = [["Ash", "Elm"]], stroke = { color = "blue", width = "3mm" } }]
"""
GRIDS = {
    "hex": 'grid = "hex"\nside = "15mm"\nshape = "hexagon"\nper-side = 3',
    "triangle": 'grid = "triangle"\nside = "30mm"\nrows = 3\ncolumns = 5',
    "ring": 'grid = "track"\nshape = "ring"\ncount = 12\ncell-width = "25mm"\ncell-height = "25mm"\nlabels = "none"',
    "polar": 'grid = "polar"\nrings = [1, 6]\ncell-height = "25mm"',
    "places": 'grid = "places"\nwidth = "9cm"\nheight = "6cm"\nplaces = { A = ["2cm", "3cm"], B = ["7cm", "3cm"] }',
    "regions": 'grid = "regions"\nregions-file = "lands.svg"\nwidth = "10cm"\nlabels = "none"',
}
LANDS = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10">
<path id="West" d="M0 0h10v10H0z"/><path id="East" d="M10 0h10v10H10z"/></svg>"""


def job_the_brush_the_bucket_and_the_eraser_leave_one_rule_for_a_cell(bench: Bench) -> None:
    page = bench.browser
    bench.open(SQUARES)
    page.click("#colors [title=lava]")
    bench.drag((10, 50), (90, 50))
    bench.drag((50, 50))
    bench.until_color((70, 50), RED)

    page.click("[data-tool=bucket]")
    page.click("#colors [title=sea]")
    bench.drag((10, 10))
    bench.until_color((90, 30), BLUE)
    assert bench.color_at((10, 90)) == WHITE

    page.click("[data-tool=eraser]")
    bench.drag((90, 50))
    bench.until_color((86, 50), WHITE)
    page.click("#save")
    page.value("$('#save').click()")
    rules = 'cells = [\n  { at = ["A3:D3"], fill = "lava" },\n  { at = ["A1:E2"], fill = "sea" },\n]\n'
    assert bench.save() == SQUARES + rules


def job_a_board_is_painted_from_the_keyboard(bench: Bench) -> None:
    page = bench.browser
    bench.open(SQUARES)
    bench.settle()
    page.value("$('#overlay').focus()")
    page.press("b", DOWN, DOWN, ENTER, SHIFT + RIGHT)
    page.until_says("#readout", "B2")
    assert bench.saved_values()["board"]["b"]["cells"] == [{"at": ["A2", "B2"], "fill": "lava"}]


def job_a_map_is_painted_in_its_text(bench: Bench) -> None:
    page = bench.browser
    bench.open(MAPPED)
    page.click("#own-paints [title=blue]")
    bench.drag((10, 50), (50, 50))
    bench.until_color((46, 50), BLUE)
    page.click("[data-tool=bucket]")
    page.click("#colors [title='#d9534a']")
    bench.drag((10, 10))
    bench.until_color((30, 10), (0xD9, 0x53, 0x4A))

    expected = MAPPED.replace("g g w\ng w w\ng g .", "a a w\na w w\nw w w")
    assert bench.save() == expected + 'a = { fill = "#d9534a" }\n'


def job_every_grid_can_be_painted(bench: Bench) -> None:
    page = bench.browser
    (bench.folder / "lands.svg").write_text(LANDS)
    bench.open(COLORS + "".join(f"[board.{name}]\n{keys}\n\n" for name, keys in GRIDS.items()))

    labels = {}
    for position, name in enumerate(GRIDS, 1):
        cell = bench.cells(name)[1]
        labels[name] = cell["label"]
        page.click(f"nav button:nth-child({position})")
        page.click("#colors [title=lava]")
        bench.until_cell_is_at(cell["center_mm"], cell["label"])
        bench.drag(cell["center_mm"])
        bench.until_color(cell["center_mm"], RED)

    boards = bench.saved_values()["board"]
    assert {name: board["cells"] for name, board in boards.items()} == {
        name: [{"at": [label], "fill": "lava"}] for name, label in labels.items()
    }


def job_painting_a_board_spares_the_one_that_extends_it(bench: Bench) -> None:
    shutil.copy(LAYOUTS / "mapp-s40.toml", bench.layout)
    bench.run("build", "game.toml", "--only", "inner", "-o", "before.svg")
    bench.open(bench.layout.read_text())
    bench.browser.click("#colors [title='#d9534a']")
    for cell in bench.cells("outer"):
        if cell["label"] in ("C3", "C10"):
            bench.until_cell_is_at(cell["center_mm"], cell["label"])
            bench.drag(cell["center_mm"])

    assert bench.saved_values()["board"]["outer"]["cells"] == [{"at": ["C3", "C10"], "fill": "#d9534a"}]
    bench.run("build", "game.toml", "--only", "inner", "-o", "after.svg")
    assert (bench.folder / "after.svg").read_text() == (bench.folder / "before.svg").read_text()


def job_a_place_is_dragged_and_its_links_follow(bench: Bench) -> None:
    bench.open(PLACES)
    bench.until_color((60, 20), BLUE)
    bench.until_cell_is_at((100, 20), "Elm")
    bench.drag((100, 20), (60, 40), (20.3, 60))
    bench.until_color((20, 42), BLUE)
    assert bench.color_at((60, 20)) == WHITE

    x, y = bench.saved_values()["board"]["b"]["places"]["Elm"]
    assert x == "2cm" and abs(float(y.removesuffix("cm")) - 6) < 0.03, (x, y)
