// A book, from its title page to its last page of notes.
#import "book-style.typ": *
#import "argument.typ": hint, key
#show: book

#let least-pages = 24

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
  for part in (data.copyright, data.imprint, data.isbn, words.credit, words.proof, if data.levels { words.estimate }) {
    if part != none and part.trim() != "" { prose(part, lines: true) }
  }
})))

#if data.foreword.trim() != "" {
  turn(to: "odd")
  opening(words.foreword)
  set par(leading: 0.75em, spacing: 1.4em)
  prose(data.foreword)
}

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

#let teaching = data.teaching
#turn()
#opening(words.how_to_play)
#enum(..teaching.rules.map(sentence))
#if teaching.lessons != () {
  heading(level: 2, words.lessons)
  figures(teaching.lessons, teaching.across)
}
#if teaching.tips != () {
  heading(level: 2, words.tips)
  list(..teaching.tips.map(sentence))
}
#heading(level: 2, words.example)
#block(sticky: true, prose(if data.coordinates { words.names + " " } + words.greyed))
#figures(teaching.example, teaching.columns, numbered: true)

#for chapter in data.chapters {
  turn()
  opening(chapter.title, kicker: chapter.kicker, span: chapter.span)
  if chapter.introduction.trim() != "" { block(below: 1.6 * body, prose(chapter.introduction)) }
  for (number, sheet) in chapter.pages.enumerate() {
    if number > 0 or chapter.apart { pagebreak() }
    block(above: 1.5 * body, inset: (top: sheet.above * 1pt), board-page(sheet, puzzle-head, foot: puzzle-foot))
  }
}

#for (kind, hints) in data.hints {
  turn()
  opening(words.at(kind))
  prose(words.at(kind + "_intro"))
  if kind == "strong" and hints.any(told => told.parts.first().picture != none) { key(if width > 28 * body { 2 } else { 1 }) }
  let across = if kind == "gentle" { data.columns } else { 1 }
  block(above: 1.6 * body, columns(across, gutter: gap, small({
    for told in hints { hint(kind, told, told => text(size: body, back-head(told)), (width + gap) / across - gap) }
  })))
}

#turn()
#opening(words.answers)
#for (number, sheet) in data.answers.enumerate() {
  if number > 0 { pagebreak() }
  block(above: 1.5 * body, board-page(sheet, board => block(width: 100%, stroke: (top: hairline), inset: (top: 0.4em), {
    anchor("answer", board)
    back-head(board)
  })))
}
#metadata(none) <end>

// A printer wants an even number of pages, and enough of them for a spine.
#context {
  let pages = locate(<end>).page()
  for number in range(calc.max(least-pages - pages, calc.rem(pages, 2))) {
    pagebreak()
    if number == 0 { opening(words.notes, listed: false) }
    block(width: 100%, height: 1fr, layout(room => pdf.artifact(curve(
      stroke: (thickness: 1.2pt, paint: luma(130), cap: "round", dash: (0pt, 6mm)),
      ..range(int(room.height / 6mm) + 1).map(row => (curve.move((1pt, row * 6mm)), curve.line((room.width - 1pt, row * 6mm)))).flatten(),
    ))))
  }
}
