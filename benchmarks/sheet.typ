// A sheet with the same words, tables and fonts as ours, but no ornaments.
#let sheet = json(sys.inputs.sheet)
#let accent = rgb("#2f5d3a")
#set page(paper: "a4", margin: 12mm, footer: text(7pt, sheet.game))
#set text(font: "Alegreya Sans", size: 8.5pt)
#show heading: set text(font: "Alegreya", fill: accent, size: 11pt)
#let rows(cells) = {
  let width = calc.max(..cells.map(row => row.len()))
  table(
    columns: (auto,) * (width - 1) + (1fr,), inset: 3pt, stroke: (x: none, y: 0.3pt),
    fill: (_, y) => if calc.odd(y) { accent.lighten(90%) },
    ..cells.map(row => row + ("",) * (width - row.len())).flatten(),
  )
}

#block(width: 100%, fill: accent, radius: 8pt, inset: 6pt, text(white, 12pt, sheet.game))
#text(24pt, accent, font: "Alegreya", weight: "bold", sheet.name) \ #emph(sheet.concept)
#grid(columns: (1fr,) * sheet.figures.len(), gutter: 6pt, ..sheet.figures.map(one => rect(width: 100%, radius: 6pt, one)))
= Skills
#rows(sheet.tables.first())
#grid(columns: (1fr, 1fr), gutter: 10pt, ..sheet.tables.slice(1).map(rows), [= Gear
#list(..sheet.gear)])
= Notes
#for _ in range(8) { line(length: 100%, stroke: 0.3pt) }
