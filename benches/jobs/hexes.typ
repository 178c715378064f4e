// A tiled board of flat hexes from a text map, as hexes.toml has it.
#let given(name) = sys.inputs.at(name)
#let lines = read(given("map")).split()
#let high = float(given("size")) * 1mm
#let side = high / calc.sqrt(3)
#let board = (side * (1.5 * lines.first().len() + 0.5), high * (lines.len() + 0.5))
#let paint = (a: rgb("#efe8c8"), b: rgb("#7fae6a"), c: rgb("#8fc1e8"))
#let digits = calc.max(2, str(lines.first().len()).len())
#let padded(n) = ("0" * digits + str(n)).slice(-digits)
#let corners = ((0.5, 0), (1.5, 0), (2, 0.5), (1.5, 1), (0.5, 1), (0, 0.5)).map(((x, y)) => (x * side, y * high))
#let count(length, window) = calc.ceil((length - 10mm) / (window - 10mm))
#let counts = (count(board.at(0), 190mm), count(board.at(1), 277mm))
#let (own-x, own-y) = (0, 1).map(axis => (board.at(axis) - 10mm) / counts.at(axis))
#let span(from, length, pitch, all) = range(calc.max(0, int(from / pitch) - 1), calc.min(all, int((from + length) / pitch) + 1))
#set text(size: 7pt)

#for down in range(counts.at(1)) {
  for across in range(counts.at(0)) {
    let (x0, y0) = (across * own-x, down * own-y)
    page(paper: "a4", margin: 10mm, header: [sheet #(across + 1), #(down + 1)], box(
      width: own-x + 10mm, height: own-y + 10mm, clip: true, stroke: 0.3pt,
      for column in span(x0, own-x + 10mm, 1.5 * side, lines.first().len()) {
        for row in span(y0, own-y + 10mm, high, lines.len()) {
          let at = (dx: 1.5 * side * column - x0, dy: high * (row + calc.rem(column, 2) / 2) - y0)
          place(..at, polygon(..corners, fill: paint.at(lines.at(row).at(column)), stroke: 0.5pt))
          if given("labels") != "none" {
            place(..at, box(width: 2 * side, inset: (top: 1.5mm), align(center, padded(column + 1) + padded(row + 1))))
          }
        }
      },
    ))
  }
}
