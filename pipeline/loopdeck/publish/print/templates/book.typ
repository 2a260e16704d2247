// A book, from its title page to its last page of notes.
#import "strips.typ": *
#import "argument.typ": hints, pictures-in
#show: book

#let essay(title, words, to: none) = {
  turn(to: to)
  opening(title)
  set par(leading: 0.75em, spacing: 1.4em)
  prose(words)
}

#page(header: none, footer: none, {
  set align(center)
  let scale = if large { 1 } else { calc.min(1.3, width / 350pt) }
  let size = if data.title.len() > 50 { 20pt } else { 34pt } * scale
  v(1.2fr)
  block(below: 0pt, text(size: calc.max(size, body), weight: "bold", par(leading: 0.36em, breakable(data.title))))
  if data.subtitle != "" { block(above: 2 * body, text(size: 1.35 * body, breakable(data.subtitle))) }
  if data.volume != "" { block(above: 2 * body, caps(data.volume)) }
  v(1fr)
  picture(data.emblem)
  v(1fr)
  block(text(size: 1.35 * body, weight: "bold", breakable(data.author)))
  v(1fr)
  block(caps(breakable(data.imprint)))
})

#page(header: none, footer: none, align(bottom, small({
  par(strong(breakable(data.title)))
  for part in (data.copyright, data.imprint, data.isbn, ..data.credits, words.proof, if data.levels { words.estimate }) {
    if part != none and part.trim() != "" { prose(part, lines: true) }
  }
})))

#if data.foreword.trim() != "" { essay(words.foreword, data.foreword, to: "odd") }

#turn(to: "odd")
#opening(words.contents, listed: false)
#context for mark in query(<listed>) {
  let (title, span) = mark.value
  block(above: 1.7em, breakable: false, {
    text(size: 1.1 * body)[#if span == none { breakable(title) } else { strong(breakable(title)) }
      #box(width: 1fr, text(fill: grey, repeat(gap: 0.3em)[.])) #mark.location().page()]
    if span not in (none, "") { block(above: 0.7em, small(text(fill: grey, breakable(span)))) }
  })
}

#let how-to-play(game) = {
  turn()
  opening(game.title)
  enum(..game.rules.map(sentence))
  if game.lessons != () {
    heading(level: 2, game.words.lessons)
    figures(game.lessons, game.across)
  }
  if game.tips != () {
    heading(level: 2, game.words.tips)
    list(..game.tips.map(sentence))
  }
  let example(columns) = {
    heading(level: 2, game.words.example)
    block(sticky: true, prose(if data.coordinates { game.words.names + " " } + game.words.greyed))
    figures(game.example, columns, numbered: true)
  }
  // It takes one more column, if that keeps it to a page.
  context {
    let fits(columns) = measure(example(columns), width: width).height <= height
    let more = game.columns + 1
    let has-room = game.example.all(step => more * (step.picture.width * 1pt + gap) <= width + gap)
    example(if has-room and not fits(game.columns) and fits(more) { more } else { game.columns })
  }
}

#for (games, pages) in data.chapters {
  for game in games { how-to-play(game) }
  turn()
  pages.map(rows => board-page(rows, puzzle-head, foot: puzzle-foot, strip: strip)).join(pagebreak())
}

#for (kind, all) in data.hints {
  turn()
  opening(words.at(kind))
  prose(words.at(kind + "_intro"))
  if kind == "strong" { marks(pictures-in(all)) }
  small(hints(kind, all, told => text(size: body, back-head(told))))
}

#turn()
#let answer-head(board) = block(width: 100%, stroke: (top: hairline), inset: (top: 0.4em), anchor("answer", board) + back-head(board))
#data.answers.map(rows => board-page(rows, answer-head, strip: strip)).join(pagebreak())

#for section in data.back { essay(section.title, section.text) }
#metadata(none) <end>

// How many pages every volume has: those before the rules, and after the answers.
#context {
  let starts = query(<listed>).map(mark => mark.location().page()) + (locate(<end>).page() + 1,)
  let front = starts.at(int(data.foreword.trim() != "")) - 1
  [#metadata(front + starts.last() - starts.at(-1 - data.back.len())) <fact>]
}

// A printer wants an even number of pages, and enough of them for a spine.
#context {
  let pages = locate(<end>).page()
  for number in range(calc.max(data.least_pages - pages, calc.rem(pages, 2))) {
    pagebreak()
    if number == 0 { opening(words.notes, listed: false) }
    block(width: 100%, height: 1fr, layout(room => pdf.artifact(curve(
      stroke: (thickness: 1.2pt, paint: luma(130), cap: "round", dash: (0pt, 6mm)),
      ..range(int(room.height / 6mm) + 1).map(row => (curve.move((1pt, row * 6mm)), curve.line((room.width - 1pt, row * 6mm)))).flatten(),
    ))))
  }
}
