// The deck of cards.toml, eight to a sheet, with backs and crop marks.
#set text(size: 10pt)
#let deck = csv("250.csv", row-type: dictionary).map(row => (row,) * int(row.qty)).join()
#let card(color, body) = box(width: 69.5mm, height: 94.9mm, fill: color, inset: 8mm, body)
#let front(row) = card(rgb("#f5deb3"), stack(spacing: 3mm, row.name, image(row.art, width: 53mm), text(8pt, row.rules)))
#let back(row) = card(navy, align(center + horizon, text(white, row.name)))
#let cuts(count, size) = range(count).map(n => (n * (size + 6mm) + 3mm, n * (size + 6mm) + 3mm + size)).join()
#let marks = {
  for x in cuts(4, 63.5mm) { for y in (-3mm, 189.8mm) { place(dx: x, dy: y, line(angle: 90deg, length: 3mm, stroke: 0.3pt)) } }
  for y in cuts(2, 88.9mm) { for x in (-3mm, 278mm) { place(dx: x, dy: y, line(length: 3mm, stroke: 0.3pt)) } }
}
#for sheet in deck.chunks(8) {
  for (face, way) in ((front, ltr), (back, rtl)) {
    page(paper: "a4", flipped: true, margin: (x: 9.5mm, y: 10mm), {
      marks
      stack(..sheet.chunks(4).map(row => stack(dir: way, ..row.map(face))))
    })
  }
}
