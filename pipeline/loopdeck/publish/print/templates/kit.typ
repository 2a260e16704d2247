// The kit's look, and the pages of any genre. A kit.typ in a genre's folder may define its own `players`,
// `using-the-guide` and `answers`.
#import "style.typ": *
#import "argument.typ": argument

#let plural(number, noun) = [#number #noun#if number != 1 [s]]

#let on-sheet(sheet, content) = page(width: sheet.first() * 1pt, height: sheet.last() * 1pt, content)

// Large print reads in one column.
#let side-by-side(widths: (1fr, 1fr), first, second) = if large {
  first
  parbreak()
  second
} else {
  grid(columns: widths, column-gutter: 1.5 * gap, first, second)
}

#let footer(part) = context small(context {
  let room = page.width - 2pt * data.margin.x - measure[ · #part 000000].width
  line(length: 100%, stroke: hairline)
  v(-0.4em)
  [#shortened(data.title, room) · #part]
  h(1fr)
  strong(counter(page).display())
})

#let booklet(name, content) = {
  let part = (name, data.volume).filter(words => words != "").join(", ")
  set document(title: data.title + " · " + part, author: data.imprint, date: none)
  set page(
    width: data.sheet.first() * 1pt,
    height: data.sheet.last() * 1pt,
    margin: (x: data.margin.x * 1pt, top: data.margin.top * 1pt, bottom: data.margin.bottom * 1pt),
    footer: footer(part),
    footer-descent: 14pt,
    foreground: context if here().page() == counter(page).final().first() { last-page },
  )
  show: plain
  set table(stroke: (x: none, y: hairline), inset: (x: 0.4em, y: 0.5em))
  show heading.where(level: 1): set text(size: body + 8pt)
  show heading.where(level: 1): set block(below: 0.8 * body + 4pt)
  show heading.where(level: 2): set text(size: body + 2pt)
  show heading.where(level: 2): set block(above: 1.5 * body, below: 0.8 * body)
  content
}

#let masthead(kicker, strap) = {
  caps[#kicker#if data.volume != "" [ · #data.volume]]
  let size = if data.title.len() > 60 { 20pt } else { 32pt }
  block(above: 14pt, below: 16pt, heading(level: 1, text(size: size, breakable(data.title))))
  text(size: body + 2pt, strap)
  if data.imprint != "" { block(above: 1em, small(breakable(data.imprint))) }
  block(above: 1.2em, below: 1.6em, line(length: 100%, stroke: 2pt))
}

#let shelves(title, kind) = for shelf in data.shelves {
  let name = title(shelf.size)
  for (number, sheet) in shelf.pages.enumerate() {
    on-sheet(shelf.sheet, {
      if number == 0 { heading(level: 1, name) } else { block(below: 0.8 * body + 4pt, text(size: body + 8pt)[#name, continued]) }
      v(0.8 * body + 4pt, weak: true)
      board-page(sheet, board => block(width: 100%, stroke: (top: hairline), inset: (top: 0.45em), {
        [#anchor(kind, board)#strong(breakable(board.id)) #h(1fr) #small(board.level)]
        named(board)
      }))
    })
  }
}

#let worked-example() = [
  == #words.example
  #block(sticky: true)[#words.names #words.greyed]
  #figures(data.teaching.example, data.teaching.columns, numbered: true)
]

#let panel(title, content, whole: true) = block(breakable: not whole, width: 100%, above: 1.4em, {
  block(below: 0.8em, width: 100%, sticky: true, stroke: (bottom: 1pt), inset: (bottom: 0.45em), caps(title))
  content
})

#let read-aloud(board) = panel([Read aloud], list(marker: none, body-indent: 0pt, spacing: 0.7em, ..board.facts), whole: false)

// A puzzle with a page to itself. Any page that it runs on to says whose it is.
#let card-page(board, content) = page(
  width: board.sheet.first() * 1pt,
  height: board.sheet.last() * 1pt,
  header-ascent: 8pt,
  header: context if str(here().page()) != page-of("card", board) {
    small(context [#strong(shortened(board.id, 300pt)), continued])
  },
  anchor("card", board) + content,
)

#let card-head(board, extra) = block(below: 1em, width: 100%, stroke: (bottom: 2pt), inset: (bottom: 0.8em), grid(
  columns: (1fr, auto),
  column-gutter: gap,
  align: horizon,
  heading(level: 1, text(size: if board.id.len() > 12 { 17pt } else { 28pt }, breakable(board.id))) + named(board),
  extra,
))

// The board is as large as lets the whole card fit on one page.
#let card(board, rest) = card-page(board, layout(room => {
  let head = card-head(board, small(board.level))
  let free = room.height - measure(head + rest, width: room.width).height - 2 * body
  let drawn = board.pictures.find(drawn => drawn.height * 1pt < free)
  head
  block(width: 100%, spacing: 0.8em, align(center, picture(if drawn == none { board.pictures.first() } else { drawn })))
  rest
}))

#let answer(board, more: none) = card-page(board, {
  anchor("answer", board)
  card-head(board, [Answer · #board.level])
  let words = [
    #panel([Closed route], board.route.join(" "), whole: false)
    #more
    #panel([Link list], board.links.join(", "), whole: false)
  ]
  if large or board.picture.width > 290 {
    align(center, picture(board.picture))
    words
  } else {
    grid(columns: (auto, 1fr), column-gutter: gap, picture(board.picture), words)
  }
  if board.steps != () [== Why these links are forced]
  set text(size: if large { body } else { 9pt })
  enum(..board.steps.map(step => argument(step, data.area.first() * 1pt - 4 * body)))
})

#let players() = {
  let teaching = data.teaching
  masthead([Loop puzzles], [#plural(data.count, data.noun). Each hides one loop, and each can be solved by reasoning alone.])
  [== #words.how_to_play]
  enum(..teaching.rules.map(sentence))
  if teaching.lessons != () [
    == #words.lessons
    #figures(teaching.lessons, teaching.across)
  ]
  if teaching.tips != () [== #words.tips]
  list(..teaching.tips.map(sentence))
  block(above: 1.4em, small[#words.credit Hints and answers are in the separate guide.])
  worked-example()
  for board in data.cards { card(board, read-aloud(board)) }
  shelves(size => if size == "" [The #data.noun;s] else [#size #data.noun;s], "puzzle")
}

#let using-the-guide = [
  Start with the gentle hint, and go back to the #data.noun before you read more. Cover the rest of the page
  with scrap paper, so that others stay unspoilt.
]

#let answers() = {
  for board in data.cards { answer(board) }
  shelves(size => if size == "" [Answers] else [Answers: #size], "answer")
}
