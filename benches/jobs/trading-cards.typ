// The deck of layouts/trading-cards.toml, nine to a sheet, with backs and crop marks.
// Each object of its two SVG files is read from a file of its own.
#set text(size: 10pt)
#set par(leading: 0.5em, spacing: 0.5em)
#let deck = csv("wildwood.csv", row-type: dictionary)
#let colors = (fire: rgb("#a5392a"), water: rgb("#22608f"), leaf: rgb("#3c7040"))
#let (ink, paper, gold) = (rgb("#261f1c"), rgb("#faf3e0"), rgb("#d19a1c"))
#let elements = (F: "fire", W: "water", L: "leaf")
#let rarities = (common: ink, rare: rgb("#8d97a3"), fabled: gold)

#let symbol(name, color, size) = image(bytes(read("objects/" + name + ".svg").replace("<svg ", "<svg fill='" + color.to-hex() + "' ")), width: size)
#let marked-up(words) = {
  show regex(":(fire|water|leaf):"): it => box(image("art/icon-" + it.text.trim(":") + ".svg", height: 0.8em))
  words.replace("\\n", "\n").split("**").enumerate().map(((index, part)) => if calc.odd(index) { strong(part) } else { part }).join()
}
// The content that `make` gives for the largest of `scales` at which it `fits`.
#let shrunk(scales, make, fits) = layout(room => make(scales.find(scale => fits(make(scale), room)) + 0.0))

#let cost(letter) = box(width: 4.6mm, height: 4.6mm, radius: 50%, fill: colors.at(elements.at(letter, default: ""), default: rgb("#cfc6b4")),
  align(center + horizon, if letter in elements { symbol(elements.at(letter), white, 80%) } else { text(8.5pt, strong(letter)) }))
#let title(row, fill: paper, color: black) = block(fill: fill, radius: 1.5mm, height: 7mm, inset: (x: 1.5mm), grid(
  columns: (1fr, auto), rows: 7mm, align: horizon,
  shrunk(range(42, 21, step: -1), size => text(size * 0.25pt, color, strong(row.name)), (body, room) => measure(body).width <= room.width),
  stack(dir: ltr, spacing: 0.4mm, ..row.cost.clusters().map(cost))))
#let art(row, radius: 1.5mm) = block(width: 100%, height: 100%, radius: radius, clip: true, stroke: 0.3mm + ink,
  image("objects/" + row.art + ".svg", width: 100%, height: 100%, fit: "cover"))
#let kind(row) = block(fill: rgb("#e6dabb"), radius: 1.5mm, inset: (x: 1.5mm, y: 0.5mm), grid(
  columns: (1fr, auto), align: horizon, text(7pt, strong(upper(row.frame) + " · " + row.type)), symbol("acorn", rarities.at(row.rarity), 3.5mm)))
#let words(row, percent) = stack(spacing: 1.5mm, text(8.5pt * percent / 100, marked-up(row.rules)), ..if row.flavor != "" {
  (line(length: 100%, stroke: 0.2mm + rgb("#cfc6b4")), text(7.5pt * percent / 100, luma(85), emph(row.flavor))) })
#let rules(row, across, height: 100%) = block(fill: paper, radius: 1.5mm, width: 100%, height: height, inset: (x: 2mm, y: 1.5mm), align(across + horizon,
  shrunk(range(100, 75, step: -1), percent => words(row, percent), (body, room) => measure(body, width: room.width).height <= room.height)))
#let number(row, name) = box(fill: paper, radius: 1.5mm, inset: (x: 1.5mm, y: 0.6mm), grid(
  columns: 2, gutter: 0.8mm, align: horizon, symbol(name, colors.at(row.element), 3.5mm), strong(row.at(name))))
#let digits(count) = "0" * (3 - str(count).len()) + str(count)
#let footer(row, index) = grid(columns: (1fr, auto, auto), gutter: 1mm, align: horizon,
  text(6pt, paper, digits(index + 1) + "/" + digits(deck.len()) + " · v0.4"),
  ..if row.frame == "creature" { (number(row, "attack"), number(row, "health")) })

#let card(fill, body) = box(width: 63.5mm, height: 88.9mm, fill: fill, inset: 4mm, body)
#let column(rows, ..parts) = grid(columns: 1fr, rows: rows, row-gutter: 1mm, ..parts)
#let front((index, row)) = card(gradient.linear((colors.at(row.element), 0%), (colors.at(row.element), 40%), (ink, 100%), angle: 90deg, space: rgb),
  if row.frame == "creature" { column((auto, 42%, auto, 1fr, auto), title(row), art(row), kind(row), rules(row, left), footer(row, index)) }
  else if row.frame == "spell" { column((auto, 46%, auto, 1fr, auto), title(row, fill: ink, color: paper), art(row, radius: 9mm), kind(row), rules(row, center), footer(row, index)) }
  else { column((1fr, auto, auto, auto, auto), art(row), title(row), rules(row, center, height: auto), kind(row), footer(row, index)) })
#let back = card(gradient.radial(colors.leaf, rgb("#14261a"), space: rgb), rect(width: 100%, height: 100%, radius: 2mm, stroke: 0.5mm + gold,
  align(center + horizon, circle(width: 34mm, stroke: 0.8mm + gold, inset: 0mm, symbol("acorn", gold, 22mm)))))

#let marks = {
  for n in range(4) { for y in (-4mm, 267.7mm) { place(dx: n * 63.5mm, dy: y, line(angle: 90deg, length: 3mm, stroke: 0.3pt)) } }
  for n in range(4) { for x in (-4mm, 191.5mm) { place(dx: x, dy: n * 88.9mm, line(length: 3mm, stroke: 0.3pt)) } }
}
#for sheet in deck.enumerate().chunks(9) {
  for (face, way) in ((front, ltr), (_ => back, rtl)) {
    page(paper: "a4", margin: (x: 9.75mm, y: 15.1mm), {
      marks
      stack(..sheet.chunks(3).map(row => stack(dir: way, ..row.map(face))))
    })
  }
}
