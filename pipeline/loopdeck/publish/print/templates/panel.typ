// One day of a daily, a column wide. Everything from `data` is a string, so none of it can act as markup.
#let data = json(bytes(sys.inputs.data))
#let width = data.width * 1pt
// Type grows with the column, but more slowly than the board.
#let unit = calc.clamp(calc.sqrt(width / 84mm), 0.9, 1.5) * 1pt

#set document(title: data.title + ", " + data.date, date: none)
#set page(width: width, height: auto, margin: 0pt, fill: white)
#set text(font: (data.font, "Inter").filter(name => name != ""), size: 8 * unit, lang: data.language)
#set text(fill: black, hyphenate: false, features: (calt: 0))
#set par(leading: 0.5em)
#set block(spacing: 5 * unit)
#show regex("\\S{18,}"): word => word.text.clusters().map(box).join()

#let rule(thickness) = block(width: 100%, height: thickness, fill: black)

// In the largest of some sizes at which it takes so few lines; else in the last.
#let fitted(words, sizes, lines) = context {
  let height(size, content) = measure(text(size: size, content), width: width).height
  let fits(size) = height(size, words) <= height(size, (([M],) * lines).join(linebreak())) + 0.3 * size
  block(text(size: sizes.filter(fits).at(0, default: sizes.last()), words))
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
#grid(
  columns: (1fr, auto),
  column-gutter: 1em,
  data.date, strong((data.game, data.level).filter(part => part != "").join(" · ")),
)
#rule(0.4pt)
#fitted(data.rules, (7.5, 7.25, 7, 6.75, 6.5).map(size => calc.max(size * unit, 6.5pt)), 2)
#block(board(data.board))
#if data.credit != "" { align(right, text(size: 7 * unit, data.credit)) }
#if data.answer != none {
  let caption = [#strong(data.answer_title) \ #data.answer_note]
  rule(0.4pt)
  if data.answer.width < 0.6 * data.width {
    grid(columns: (1fr, auto), column-gutter: 0.8em, pad(top: 2pt, caption), board(data.answer))
  } else {
    block(caption)
    align(right, board(data.answer))
  }
}
#rule(0.4pt)
#context [#metadata(here().page()) <last-page>]
