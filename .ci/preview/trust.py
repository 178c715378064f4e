"""What is shown is what is saved, and no edit is lost, whoever makes it."""

from bench import RED, WHITE, Bench
from browser import CONTROL, DOWN, ENTER, wait

BOARD = """\
# My comment
[colors]
lava = "#ff0000"

[board.b]
grid = "square"
side = "20mm"  # stays
rows = 5
columns = 5
fill = "white"
"""


def paint_lava(bench: Bench, x: float, y: float) -> None:
    bench.browser.click("#colors [title=lava]")
    bench.drag((x, y))
    bench.until_color((x - 4, y), RED)


def job_a_newer_edit_in_the_file_shows_and_stays(bench: Bench) -> None:
    page = bench.browser
    bench.open(BOARD)
    bench.set("rows", "12")
    bench.set("side", "10")
    page.until_says("#facts", "50 × 120 mm")

    bench.save_in_editor(BOARD.replace("rows = 5", "rows = 14"))
    page.until_says("#facts", "50 × 140 mm")
    page.until_says("#banners", "Undo brings yours back")
    assert bench.field("rows") == "14"
    assert bench.save() == BOARD.replace("rows = 5", "rows = 14").replace("20mm", "10mm")

    page.click("#undo")
    page.until_says("#facts", "50 × 120 mm")
    assert page.text("#status") == "Unsaved"


def job_all_tabs_share_one_state_and_closing_one_loses_nothing(bench: Bench) -> None:
    page = bench.browser
    bench.open(BOARD)
    bench.set("rows", "7")
    page.until_says("#facts", "100 × 140 mm")

    second = page.call("/window/new", {"type": "tab"})["handle"]
    page.call("/window", method="DELETE")
    page.call("/window", {"handle": second})
    bench.visit()
    page.until_says("#facts", "100 × 140 mm")
    assert bench.save() == BOARD.replace("rows = 5", "rows = 7")


def job_nothing_is_carried_over_to_another_preview_on_the_same_port(bench: Bench) -> None:
    page = bench.browser
    bench.open(BOARD)
    bench.set("rows", "7")
    page.until_says("#status", "Unsaved")
    bench.stop()
    page.until_says("#banners", "The unsaved changes were not written")

    other = bench.folder / "other.toml"
    other.write_text(BOARD)
    bench.serve(other.name, "--port", bench.url.rstrip("/").rsplit(":")[-1])
    page.until_says("#file", "other.toml")
    page.press(CONTROL + "s")
    bench.settle()
    assert (page.text("#status"), bench.field("rows"), other.read_text()) == ("", "5", BOARD)


def job_what_a_flag_gives_is_locked(bench: Bench) -> None:
    page = bench.browser
    bench.open(BOARD, "--paper", "A3", "--set", "board.b.rows=3")
    page.until_says("#size-controls", "From the command line, so it is locked here")
    assert page.value("$$('aside :disabled[name]').map((field) => [field.name, field.value])") == [
        ["rows", "3"],
        ["paper", "A3"],
    ]


def job_saving_takes_in_what_is_being_typed_unless_it_is_refused(bench: Bench) -> None:
    page = bench.browser
    bench.open(BOARD)
    page.type_into("[name=columns]", "8")
    assert bench.save() == BOARD.replace("columns = 5", "columns = 8")

    page.type_into("[name=columns]", "many")
    assert page.text("#status") == "Unsaved"
    page.press(CONTROL + "s")
    page.until_says("#toast", "many")
    wait(lambda: bench.field("columns") == "8", "the field shows what counts")


def job_paint_outlives_a_save_in_progress_and_a_new_name(bench: Bench) -> None:
    page = bench.browser
    bench.open(BOARD)
    paint_lava(bench, 10, 10)
    page.press(CONTROL + "s")
    page.pointer(bench.pixel((50, 50)), "Down", "Up")
    bench.until_color((46, 50), RED)
    assert page.text("#status") == "Unsaved"

    bench.save_in_editor(bench.layout.read_text().replace("board.b", "board.volcano"))
    page.until_says("#heading", "volcano")
    assert bench.saved_values()["board"]["volcano"]["cells"] == [{"at": ["A1", "C3"], "fill": "lava"}]


def job_undo_and_redo_reach_back_past_a_save(bench: Bench) -> None:
    page = bench.browser
    bench.open(BOARD)
    paint_lava(bench, 10, 10)
    bench.set("rows", "3")
    changed = bench.save()

    page.press(CONTROL + "z", CONTROL + "z")
    bench.until_color((6, 10), WHITE)
    assert bench.save() == BOARD
    page.press(CONTROL + "y", CONTROL + "y")
    bench.until_color((6, 10), RED)
    page.click("#discard")
    bench.until_color((6, 10), WHITE)
    page.click("#undo")
    assert bench.save() == changed


def job_a_mistake_in_the_file_stops_the_download_until_it_is_mended(bench: Bench) -> None:
    page = bench.browser
    bench.open(BOARD)
    bench.save_in_editor(BOARD.replace("rows", "rosw"))
    page.until_says("#failure", 'Did you mean "rows"')
    assert page.value("$('#download').disabled && $('#download').title.includes('can be read')")

    bench.save_in_editor(BOARD.replace("white", "lava"))
    bench.until_color((10, 10), RED)
    assert not page.value("$('#download').disabled")


def job_it_offers_to_drop_the_paint_of_cells_that_are_gone(bench: Bench) -> None:
    page = bench.browser
    painted = BOARD + 'cells = [{ at = "C1:E1", fill = "lava" }]\n'
    bench.open(painted)
    bench.set("columns", "4")
    page.until_says("#question", "no longer has: E1")
    page.click("#question [value=drop]")
    page.until_says("#facts", "80 × 100 mm")
    saved = bench.save()
    assert saved == painted.replace('"C1:E1"', '["C1", "D1"]').replace("columns = 5", "columns = 4")

    bench.save_in_editor(saved.replace("columns = 4", "columns = 2"))
    page.click("#drop-cells")
    page.until_says("#facts", "40 × 100 mm")
    assert bench.save() == BOARD.replace("columns = 5", "columns = 2")


def job_the_arrow_keys_step_through_the_papers(bench: Bench) -> None:
    page = bench.browser
    bench.open(BOARD + '\n[print]\npaper = "A0"\n')
    page.click("#print-tab")
    page.value("$('[name=paper]').focus()")
    for paper in ("A1", "A2", "A3"):
        page.press(DOWN)
        page.until_says("#total", paper)
    page.press(DOWN, DOWN, DOWN)
    page.until_says("#total", "A5")
    assert bench.saved_values()["print"] == {"paper": "A5"}


def job_a_narrow_dark_window_leaves_room_for_the_board(bench: Bench) -> None:
    page = bench.browser
    page.set_window(640, 900, "dark")
    bench.open(BOARD)
    assert bench.pixel((100, 0))[0] - bench.pixel((0, 0))[0] > 380
    assert page.value("$$('header > *, #toolbar > *').every((one) => one.getBoundingClientRect().right <= 640)")
    assert max(page.screenshot().getpixel((320, 3))) < 60

    page.type_into("[name=rows]", "2" + ENTER)
    paint_lava(bench, 10, 10)
    assert bench.saved_values()["board"]["b"]["cells"] == [{"at": ["A1"], "fill": "lava"}]


TEXTS = """\
[deck.d]
size = "poker"
front = [
  { kind = "text", text = "A", x = "5mm", y = "5mm" },
  { kind = "text", text = "B", x = "5mm", y = "25mm" },
]
"""


def job_typing_never_lands_on_an_element_that_an_editor_has_put_in_its_place(bench: Bench) -> None:
    page = bench.browser
    bench.open(TEXTS)
    page.click("#element-list button:nth-child(2)")
    page.click("[name=font-size]")
    page.press("2", "0")

    longer = TEXTS.replace("front = [", 'front = [\n  { kind = "rect", fill = "wheat" },')
    bench.save_in_editor(longer)
    page.until_says("#toast", "changed just now")
    page.until_says("#element-source", 'text = "B"')

    bench.set("font-size", "20")
    assert bench.save() == longer.replace('"25mm"', '"25mm", font-size = "20pt"')
