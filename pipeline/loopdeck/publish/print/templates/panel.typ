// One day of a daily, a column wide. Everything from `data` is a string, so none of it can act as markup.
#let data = json(bytes(sys.inputs.data))
#let width = data.width * 1pt
// Type grows with the column, but more slowly than the board.
#let unit = calc.clamp(calc.sqrt(width / 84mm), 0.9, 1.5) * 1pt

#set document(title: data.title + ", " + data.date, date: none)
#let inset = 1pt // so that no letter touches the edge
#set page(width: width, height: auto, margin: 0pt, fill: white)
#set text(font: (data.font, "Inter").filter(name => name != ""), size: 8 * unit, lang: data.language)
#set text(fill: black, hyphenate: false, features: (calt: 0))
#set par(leading: 0.5em)
#set block(spacing: 5 * unit)
#show regex("\\S{18,}"): word => word.text.clusters().map(box).join()

#let rule(thickness) = block(width: 100%, height: thickness, fill: black)
#let words(content) = block(width: 100%, inset: (x: inset), content)

// In the largest of some sizes at which it takes so few lines; else in the last. It has the room of the
// first, so that one day's panel is as deep as another's.
#let fitted(content, sizes, lines) = context {
  let height(size, content) = measure(words(text(size: size, content)), width: width).height
  let room = height(sizes.first(), (([M],) * lines).join(linebreak()))
  let size = sizes.filter(size => height(size, content) <= room + 0.1pt).at(0, default: sizes.last())
  block(height: calc.max(room, height(size, content)), words(text(size: size, content)))
}

#let board(drawn) = box(width: drawn.width * 1pt, height: drawn.height * 1pt, {
  image(bytes(drawn.svg), format: "svg", width: 100%, alt: drawn.alt)
  for clue in drawn.texts {
    let glyphs = text(
      size: clue.size * 1pt, weight: "bold", top-edge: "baseline", fill: if clue.white { white } else { black }, clue.text,
    )
    place(top + left, dx: clue.x * 1pt - 50pt, dy: clue.y * 1pt, box(width: 100pt, align(center, glyphs)))
  }
})

#rule(2 * unit)
#fitted(strong(data.title), (15, 13.5, 12, 11).map(size => size * unit), 1)
#context {
  let kind = strong((data.game, data.level).filter(part => part != "").join(" · "))
  let fits = measure([#data.date#h(1em)#kind]).width <= width - 2 * inset
  words([#data.date#if fits { h(1fr) } else { linebreak() }#kind])
}
#rule(0.4pt)
#fitted(data.rules, (7.5, 7.25, 7, 6.75, 6.5).map(size => calc.max(size * unit, 6.5pt)), 2)
#block(board(data.board))
#if data.credit != "" { words(align(right, text(size: 7 * unit, data.credit))) }
#let imprint = if data.imprint != "" { words(text(size: 6.5pt, data.imprint)) }
#if data.answer != none {
  let caption = words(align(right)[#strong(data.answer_title) \ #data.answer_note])
  rule(0.4pt)
  if data.answer.width < 0.6 * data.width {
    grid(
      columns: (1fr, auto),
      column-gutter: 0.8em,
      pad(top: 2pt, caption), grid.cell(rowspan: 2, board(data.answer)),
      align(bottom, pad(y: 2pt, imprint)),
    )
  } else {
    caption
    align(right, board(data.answer))
    imprint
  }
} else { imprint }
#rule(0.4pt)
#context [#metadata(here().page()) <last-page>]
