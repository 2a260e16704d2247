// The look of a book: its pages, running heads, headings and captions.
#import "style.typ": *

#let (trim-width, trim-height) = data.trim.map(length => length * 1pt)
#let (width, height) = data.area.map(length => length * 1pt)
#let (edge, ..margin) = data.margin.pairs().map(((side, length)) => (side, length * 1pt)).to-dict()

// A new section. `to` may ask for an "odd" page, and a page that is left blank for it stays wholly blank.
#let turn(to: none) = {
  set page(header: none, footer: none)
  pagebreak(weak: true, to: to)
}

#let outer(content) = align(if calc.even(here().page()) { left } else { right }, content)

// The book's title on the left, and the section's on the right; but none where a section opens.
#let running-head = context {
  // Asking every section for its page, on every page, would take gigabytes.
  let (started, next) = (query(selector(<section>).before(here())), query(selector(<section>).after(here())))
  if started != () and (next == () or next.first().location().page() > here().page()) {
    let name = if calc.even(here().page()) { data.title } else { started.last().value }
    set text(size: data.type.least * 1pt, tracking: 0.1em, fill: grey)
    place(top + left, dy: edge, block(width: 100%, context outer(shortened(upper(name), width))))
  }
}

#let page-number = context place(bottom + left, dy: -edge, block(width: 100%, outer(small(strong(str(here().page()))))))

#let book(content) = {
  set document(
    title: (data.title, data.volume).filter(words => words != "").join(", "),
    author: if data.author == "" { () } else { data.author },
    date: none,
  )
  set page(
    width: trim-width,
    height: trim-height,
    margin: margin,
    binding: left,
    header: running-head,
    footer: page-number,
    foreground: context if here().page() == counter(page).final().first() { last-page },
  )
  show: plain
  set text(lang: data.language, dir: ltr)
  show heading.where(level: 1): set text(size: 2.2 * body)
  show heading.where(level: 1): set par(leading: 0.4em)
  show heading.where(level: 2): set text(size: 1.2 * body)
  show heading.where(level: 2): set block(above: 1.9 * body, below: body)
  content
}

// `span` is the first and last puzzles of a chapter, for the contents.
#let opening(title, kicker: "", span: none, listed: true) = block(below: 1.5 * body, width: 100%, {
  [#metadata(title) <section>]
  if listed [#metadata((title: title, span: span)) <listed>]
  block(height: 1.5 * body, below: 0pt, text(fill: grey, caps(kicker)))
  block(above: 0pt, below: body, heading(level: 1, breakable(title)))
  rect(width: 3.6 * body, height: 3pt, fill: black)
})

#let refer(kind, board) = context words.at("to_" + kind).replace("{page}", page-of(kind, board))

#let tab(board) = box(fill: black, radius: 2pt, inset: (x: 0.4em), outset: (y: 0.24em), text(fill: white, strong(breakable(board.id))))

#let level(board) = {
  let dot(on) = box(circle(radius: 0.24em, stroke: hairline, fill: if on { black }))
  least[#range(calc.max(4, board.rank)).map(n => dot(n < board.rank) + h(0.3em)).join() #text(fill: grey, board.level)]
}

#let puzzle-head(board) = block(inset: (top: 0.24em), width: 100%, align(center, {
  [#anchor("puzzle", board)#tab(board)#if board.level != "" [#h(0.4em) #box(level(board))]]
  named(board)
}))

#let puzzle-foot(board) = align(center, least(text(fill: grey, {
  (data.hints.keys() + ("answer",)).map(kind => box(refer(kind, board))).join[ · ]
})))

#let back-head(board) = [#strong(breakable(board.id)) #h(1fr) #box(least(text(fill: grey, refer("puzzle", board))))]
