"""Finding a card, finding what is wrong with it, and designing it in the picture."""

from bench import BLUE, RED, WHITE, Bench
from browser import (
    CONTROL,
    DELETE,
    DOWN,
    END,
    ENTER,
    ESCAPE,
    PAGE_DOWN,
    RIGHT,
    SHIFT,
    wait,
)

DECK = """\
[style.title]
font-size = "14pt"

[deck.spells]
size = ["2.5in", "3.5in"]
data = "spells.csv"
copies = "{qty}"
front = [
  # The badge
  { kind = "rect", x = '0.5in', y = '0.5in', width = '1in', height = '0.5in', fill = "red" },  # top left
  { kind = "text", text = "{name}", x = "5mm", y = "40mm", width = "50mm", height = "10mm", style = "title" },
  { kind = "text", text = "{rules}", x = "5mm", y = "55mm", width = "50mm", height = "20mm" },
]
back = [{ kind = "rect", fill = "blue" }]
"""

BADGE = (25, 19)
TITLE = (45, 45)


def open_deck(bench: Bench, count: int = 3, long_rules_in: int = 0) -> None:
    rows = [
        f"Spell {number},{number % 7},{2 if number == 2 else 1},{'Wait. ' * (90 if number == long_rules_in else 1)}\n"
        for number in range(1, count + 1)
    ]
    (bench.folder / "spells.csv").write_text("name,cost,qty,rules\n" + "".join(rows))
    bench.open(DECK)


def open_card(bench: Bench) -> None:
    open_deck(bench)
    bench.browser.click(".tile[value='1']")
    bench.settle()


def names(bench: Bench) -> list[str]:
    return bench.browser.value("$$('.tile .name').map((name) => name.textContent)")


def job_a_card_is_found_among_two_thousand(bench: Bench) -> None:
    page = bench.browser
    open_deck(bench, 2000)
    page.until_says(".tile[value='1']", "×2")
    page.until("$$('.tile img').every((picture) => picture.naturalWidth > 0)")
    page.press("/", ENTER, END)
    page.until_says(".tile:focus", "Spell 2000")
    assert len(names(bench)) < 40

    page.press("/", *"cost:3 199")
    wanted = [f"Spell {number}" for number in range(2001) if "199" in str(number) and number % 7 == 3]
    wait(lambda: names(bench) == wanted, wanted)
    page.press(ENTER, ENTER)
    page.until_says("#row", wanted[0])
    page.press(PAGE_DOWN)
    page.until_says("#heading", wanted[1])
    page.click("#back")
    bench.until_color((30, 30), BLUE)
    page.press(ESCAPE)
    page.until_says(".tile:focus", wanted[1])


def job_a_card_shows_its_cut_bleed_and_safe_lines(bench: Bench) -> None:
    page = bench.browser
    open_card(bench)
    page.click("#back")
    bench.until_color((1.5, 30), BLUE)
    assert bench.color_at((-1.5, 30)) != BLUE
    for line in ("bleed", "cut", "safe"):
        page.click(f"[data-line={line}]")
    bench.until_color((-1.5, 30), BLUE)

    assert bench.color_at((0, 30)) != BLUE
    left, top, right, bottom = map(round, (*bench.pixel((2, 30)), *bench.pixel((6, 35))))
    assert any(green > 120 for _, (_, green, _) in page.screenshot().crop((left, top, right, bottom)).getcolors(9999))


def job_a_card_that_overflows_is_marked_and_its_problem_leads_to_it(bench: Bench) -> None:
    page = bench.browser
    open_deck(bench, 5, long_rules_in=4)
    page.until_says(".tile.error", "Spell 4")
    assert (len(names(bench)), page.value("$$('.tile.error').length")) == (5, 1)
    assert page.value("$('#download').disabled")

    page.click("#banners button")
    page.click("#problem-list button")
    page.until_says("#heading", "Spell 4")
    page.click("#design-tab")
    page.until_says("#element-place", "game.toml:12")
    bench.set("font-size", "4")
    page.until("!$('#download').disabled")
    assert 'height = "20mm", font-size = "4pt" }' in bench.save()

    page.click("#problems-tab")
    page.until_says("#problem-summary", "No problems")
    page.choose("#preflight", "pdfx4")
    page.until_says("#problem-list", "4 pt")


def job_an_element_is_dragged_resized_and_nudged_in_its_own_units(bench: Bench) -> None:
    page = bench.browser
    open_card(bench)
    bench.drag(BADGE)
    page.until_says("#element-source", "# top left")

    # Its middle is at 25.4 mm, and snaps to the card's, at 31.75 mm.
    bench.drag(BADGE, (28, 19), (31, 19.1))
    bench.until_color((43, 19), RED)
    assert bench.save() == DECK.replace("x = '0.5in'", "x = '0.75in'")

    bench.drag((44.45, 19.05), (55, 19), (63.2, 19))
    bench.until_color((60, 19), RED)
    page.press(SHIFT + DOWN, DOWN, CONTROL + DOWN)
    bench.until_color((30, 30.5), RED)
    box = "x = '0.75in', y = '0.717in', width = '1.75in', height = '0.52in', fill = \"red\" },  # top left"
    assert box in bench.save()


def job_dragging_follows_the_pointer_while_the_server_is_silent(bench: Bench) -> None:
    page = bench.browser
    open_card(bench)
    bench.drag(BADGE)
    with bench.paused():
        page.pointer(bench.pixel(BADGE), "Down", bench.pixel((40, 75)))
        red, green, _ = bench.color_at((45, 79))
        page.press(ESCAPE)
        page.pointer("Up")
    assert red == 255 and green < 60
    bench.until_color((45, 79), WHITE)
    assert page.text("#status") == ""


def job_a_column_or_a_style_is_not_replaced_unasked(bench: Bench) -> None:
    page = bench.browser
    open_card(bench)
    bench.drag(TITLE)
    page.until_says("#element-controls", "From a column of the data")
    page.until_says("#element-controls", 'From the style "title"')

    bench.set("text", "Fireball")
    page.until_says("#question", "text comes from a column")
    page.press(ESCAPE)
    wait(lambda: bench.field("text") == "{name}", "the column is back")
    bench.set("text", "{name}!")
    bench.set("font-size", "16")
    page.click("#question [value=shared]")
    bench.set("color", "navy")
    expected = DECK.replace("{name}", "{name}!").replace("14pt", "16pt")
    assert bench.save() == expected.replace('style = "title" }', 'style = "title", color = "navy" }')


def job_elements_are_added_copied_reordered_and_deleted_from_the_keyboard(bench: Bench) -> None:
    page = bench.browser
    open_card(bench)
    page.press(ENTER, "]", "]", CONTROL + "d")
    page.until_says("#element-place", "game.toml:13")
    bench.settle()
    page.press(SHIFT + RIGHT, SHIFT + RIGHT)
    bench.until_color((45, 19), RED)
    page.press(ENTER, DELETE)
    page.until("$$('#element-list button').length === 3")
    page.click("[data-kind=ellipse]")
    page.until_says("#element-kind", "Ellipse")

    lines = bench.save().split("front = [\n")[1].splitlines()
    old = DECK.split("front = [\n")[1].splitlines()
    assert lines[:3] == [old[3], old[0], old[1]], lines
    assert lines[3] == old[1].replace("x = '0.5in'", "x = '0.894in'").removesuffix("  # top left"), lines
    assert lines[4].startswith('  { kind = "ellipse", ') and lines[5] == "]", lines
