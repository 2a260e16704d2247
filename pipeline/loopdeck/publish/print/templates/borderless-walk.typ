#import "style.typ": *
#import "borderless-walk-rules.typ": how-to-play

#let seam-reference(seams) = on-sheet(seams.sheet)[
  = Seam reference
  #let pairs(title, wraps) = table(columns: (auto, 1fr), table.header(table.cell(colspan: 2, strong(title))), ..wraps.map(((label, link)) => (strong(label), link)).flatten())
  #let words = [
    The board has no border. Leave by one edge, and you come back at the opposite edge, in the same row or
    column. Draw such a *wrap link* as two stubs with the same label; H1 is drawn here. The two stubs are
    one link, and lines outside the grid never meet.

    Nothing is diagonal: A1 does not reach #seams.corner.
    #if data.shelves.len() > 1 [This board is #seams.size. Other sizes have one H for each row and one V for each column, in the same way.]
  ]
  #let tables = grid(columns: (1fr, 1fr), column-gutter: gutter, pairs([Row wraps: H], seams.h), pairs([Column wraps: V], seams.v))
  #if large or seams.picture.width > 270 {
    align(center, picture(seams.picture))
    words
    tables
  } else {
    grid(columns: (auto, 1fr), column-gutter: gutter, picture(seams.picture), words + tables)
  }
  #if large { pagebreak(weak: true) }
  == A worked example
  #let example = data.example
  #worked-example(example)[
    Carry on in the same way, and the loop is #example.route.join(" "). It uses
    #example.h.join(", ", last: " and ") (so H is #example.h.len()), and
    #example.v.join(", ", last: " and ") (so V is #example.v.len()).
  ]
]

#let panel(title, content, whole: true) = block(breakable: not whole, width: 100%, above: 1.5em, {
  block(below: 0.8em, width: 100%, sticky: true, stroke: (bottom: 1pt), inset: (bottom: 0.45em), caps(title))
  content
})

#let card-head(board, extra) = block(below: 1em, width: 100%, stroke: (bottom: 2pt), inset: (bottom: 0.8em), grid(
  columns: (1fr, auto),
  column-gutter: gutter,
  align: horizon,
  heading(level: 1, text(size: if board.id.len() > 12 { 17pt } else { 28pt }, breakable(board.id))),
  extra,
))

#let total(letter, value) = box(stroke: 1.2pt, radius: 3pt, inset: (x: 10pt, y: 8pt), text(size: 20pt, weight: "bold")[#letter = #value])

#let card(board, sheet) = on-sheet(sheet, {
  let aloud = panel([Read aloud], list(marker: none, body-indent: 0pt, spacing: 0.7em, ..board.facts), whole: false)
  let checks = panel([Before you lock it], list(marker: tick, spacing: 0.7em,
    [Every fixed link is in, and each open cell has two links.],
    [It is one loop, not several.],
    [The wraps make H = #board.clues.h and V = #board.clues.v.],
  ))
  let record = block(breakable: false, above: 1.6em, width: 100%, stroke: 0.8pt, radius: 3pt, inset: 0.8em, {
    let hints = [*Hints used* #h(0.6em) #tick none #h(0.6em) #tick gentle #h(0.6em) #tick strong]
    let score = [*Score* #h(0.6em) #tick 2 #h(0.6em) #tick 1 #h(0.6em) #tick 0 #h(0.6em) #tick practice]
    if large [#hints #parbreak() #score] else [#hints #h(1fr) #score]
  })
  let across = if large { 4 } else { 8 }
  let links = panel([Link list: #board.links links], grid(
    columns: (1fr,) * across,
    column-gutter: 0.9em,
    rows: 2.1em,
    align: bottom,
    ..range(board.links).map(_ => blank(100%)),
  ), whole: false)
  let top = {
    card-head(board, [#box(inset: 8pt, small(board.grade)) #total("H", board.clues.h) #h(4pt) #total("V", board.clues.v)])
    align(center, picture(board.picture))
    if large { aloud } else { block(above: 1.2em, side-by-side(widths: (1.15fr, 1fr), aloud, checks)) }
  }
  let rest = [#if large { checks } #links #record]
  // What does not fit under the board goes on a second page, which says whose it is.
  layout(room => if measure(top + rest, width: room.width).height < room.height { top + rest } else {
    top
    if measure(top, width: room.width).height < room.height {
      colbreak()
      block(below: 1.4em, text(size: body + 8pt)[#strong(breakable(board.id)), continued])
    }
    rest
  })
})

#let score-sheet = [
  = Score sheet
  Players: #blank(1fr)

  A right answer scores 2, or 1 after a hint. Giving up, looking at the answer or locking a wrong one scores 0.
  #let games = data.games + ((("",) * 3),) * if data.games.len() < 4 { 4 - data.games.len() } else { 1 }
  #for (number, game) in games.enumerate() {
    block(breakable: false, above: 1.3em, table(
      columns: (1.3fr, 1.3fr, 1.3fr, 1fr),
      stroke: hairline,
      inset: 0.6em,
      table.header(strong(if game.first() == "" [Your own] else [Game #(number + 1)]), [Hints used], [Practice?], [Points]),
      ..game.map(id => (if id == "" { hide[X] } else { breakable(id) }, [], [], [])).flatten(),
      table.cell(colspan: 3, align: right)[*Total, out of #(2 * game.len())*], [],
    ))
  }
]

#let players() = {
  masthead([A cooperative pencil game], [#plural(data.count, "card"). Find the one loop on a board with no edges, together.])
  how-to-play
  seam-reference(data.seams)
  for shelf in data.shelves {
    for board in shelf.boards { card(board, shelf.sheet) }
  }
  score-sheet
}

#let using-the-guide = [
  Anyone may ask for either hint. One player looks it up, covers the rest of the page and reads it aloud.
  Tick the hint on the card: a right answer then scores 1 instead of 2. Looking at an answer scores 0.
]

#let answers() = for shelf in data.shelves {
  for board in shelf.boards {
    on-sheet(shelf.sheet, {
      card-head(board, [Answer · #board.grade])
      let wraps(letter, labels) = [*#letter = #labels.len()*#if labels != () [ (#labels.join(", "))]]
      let words = [
        #panel([Closed route], board.route.join(" "), whole: false)
        #panel([Seam totals], [#wraps("H", board.h) #h(1.5em) #wraps("V", board.v)])
        #panel([Link list], board.links.join(", "), whole: false)
      ]
      if large or board.picture.width > 290 {
        align(center, picture(board.picture))
        words
      } else {
        grid(columns: (auto, 1fr), column-gutter: gutter, picture(board.picture), words)
      }
      [== Why these links are forced
        First draw any fixed link, and rule out the links of any blocked cell.]
      set text(size: if large { body } else { 9pt })
      enum(..board.steps.map(reasoning))
    })
  }
}
