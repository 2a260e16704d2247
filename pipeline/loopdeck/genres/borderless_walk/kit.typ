// The kit for a table: how to play, the seam reference, a card to a page, and a score sheet.
#import "/publish/print/templates/kit.typ": *
#import "table_rules.typ": how-to-play

#let tick = box(width: 0.9em, height: 0.9em, stroke: 0.7pt, baseline: 0.1em) + h(0.15em)
#let blank(width) = box(width: width, height: 0.8em, stroke: (bottom: hairline), baseline: 0.15em)

#let seam-reference(seams) = on-sheet(seams.sheet)[
  = Seam reference
  #let pairs(title, wraps) = table(
    columns: (auto, 1fr),
    inset: 0.35em,
    table.header(table.cell(colspan: 2, strong(title))),
    ..wraps.map(((label, link)) => (strong(label), link)).flatten(),
  )
  #let words = [
    The board has no border. Leave by one edge, and you come back at the opposite edge, in the same row or
    column. Draw such a *wrap link* as two stubs with the same label; #seams.rows.first().first() is drawn here.
    The two stubs are one link, and lines outside the grid never meet. Nothing is diagonal: A1 does not
    reach #seams.corner.
    #if data.sizes > 1 [This board is #seams.size. Other sizes have one H for each row and one V for each column, in the same way.]
  ]
  #let tables = grid(columns: (1fr, 1fr), column-gutter: gap, pairs([Row wraps: H], seams.rows), pairs([Column wraps: V], seams.columns))
  #if large or seams.picture.width > 270 {
    align(center, picture(seams.picture))
    words
    tables
  } else {
    grid(columns: (auto, 1fr), column-gutter: gap, picture(seams.picture), words + tables)
  }
  #worked-example()
]

#let walk-card(board) = {
  let checks = panel([Before you lock it], list(marker: tick, spacing: 0.7em,
    [Every fixed link is in, and each open cell has two links.],
    [It is one loop, not several.],
    [The wraps make H = #board.clues.h and V = #board.clues.v.],
  ))
  let record = block(breakable: false, above: 1.4em, width: 100%, stroke: 0.8pt, radius: 3pt, inset: 0.8em, {
    let hints = [*Hints used* #h(0.6em) #tick none #h(0.6em) #tick gentle #h(0.6em) #tick strong]
    let score = [*Score* #h(0.6em) #tick 2 #h(0.6em) #tick 1 #h(0.6em) #tick 0 #h(0.6em) #tick practice]
    if large [#hints #parbreak() #score] else [#hints #h(1fr) #score]
  })
  let count = board.cells - board.clues.blocked.len()
  let links = panel([Link list: #count links], grid(
    columns: (1fr,) * if large { 4 } else if count > 40 { 11 } else { 8 },
    column-gutter: if count > 40 { 0.5em } else { 0.9em },
    rows: if count > 40 { 1.7em } else { 2.1em },
    align: bottom,
    ..range(count).map(_ => blank(100%)),
  ), whole: false)
  // A long list of fixed links needs the page's whole width.
  let wordy = board.facts.join().len() > 450
  card(board, {
    if wordy { read-aloud(board) + checks } else {
      block(above: 1.2em, breakable: large, side-by-side(widths: (1.15fr, 1fr), read-aloud(board), checks))
    }
    links
    record
  })
}

#let score-sheet() = [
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
  seam-reference(data.wraps)
  for board in data.cards { walk-card(board) }
  score-sheet()
}

#let using-the-guide = [
  Anyone may ask for either hint. One player looks it up, covers the rest of the page and reads it aloud.
  Tick the hint on the card: a right answer then scores 1 instead of 2. Looking at an answer scores 0.
]

#let answers() = for board in data.cards {
  let total(letter, wraps) = [*#letter = #wraps.len()*#if wraps != () [ (#wraps.map(array.first).join(", "))]]
  answer(board, more: panel([Seam totals], [#total("H", board.wraps.rows) #h(1.5em) #total("V", board.wraps.columns)]))
}
