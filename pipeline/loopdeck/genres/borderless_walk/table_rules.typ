// The rules of play at a table.
#import "/publish/print/templates/style.typ": *

#let games = if data.games == () [
  A game is three cards, and any three that nobody has seen will do. With fewer, play for 2 points a card.
] else [
  A game is three cards. Any three that nobody has seen will do, or try these. The order is a computer
  solver's suggestion, and has not been playtested.
  #table(
    columns: (auto, 1fr),
    ..data.games.enumerate().map(((number, game)) => (
      strong[Game #(number + 1)],
      [#breakable(game.join(", "))#if number == 0 and data.games.len() > 1 [ (start here)]],
    )).flatten(),
  )
]

#let sections = [
  == What you need
  The seam reference, three cards and the score sheet, printed single-sided at 100%. Pencils, erasers and
  scrap paper. Nothing is cut out.

  == The puzzle
  + Draw *one loop* that passes *once through every open cell*, and never enters a blocked cell (X).
  + A link joins two cells that share a side, or the two ends of a row or column. That is a *wrap link*.
  + The loop has exactly *H* row wraps (left and right) and *V* column wraps (top and bottom). Each counts
    once, fixed or not.
  + Every heavy *fixed link* is part of the loop.

  == Set-up
  Put the seam reference where all can see it, and the guide face down. Agree on a turn order, which carries
  on from card to card. Read the first card aloud, and mark its fixed links.

  == How to play
  + On your turn you are the *planner*. Name one link to add, or one to erase, or pass. Fixed links stay.
  + Everyone may talk and scribble, but the planner has the last word.
  + The next player checks that the two cells are open and are neighbours, and then becomes the planner.

  Work in progress may break any rule. There is no clock, no limit on moves and no bonus for speed.

  == Locking an answer
  First, anyone may ask for a last change. Then do the three checks on the card, passing them round so that
  a different player does each. Mending an error is free until you lock.

  An answer is a drawing, a list of links, or the cells in order with the first repeated at the end. A list
  wins over an unclear drawing. A link listed twice is still one link.

  Once you have locked it, *reveal the answer* in the guide, and compare.

  #if not large { colbreak(weak: true) }
  == Hints and scoring
  Anyone may ask for a card's gentle hint or its strong one. Tick it on the card.
  #table(
    columns: (auto, 1fr),
    [*2*], [A right answer, with no hint],
    [*1*], [A right answer, with a hint],
    [*0*], [Giving up, looking at the answer, or locking a wrong one],
  )
  The group shares its score, from 0 to 6 a game. There is no single winner. You may finish a card that
  scored 0 as practice. Every solved board counts as a *completion*, whatever it scored.

  == The games
  #games

  == Familiar cards
  If you know a card, or have seen its answer by accident, it is practice, and an unseen card may take its
  place. On a familiar card, explain why each link is forced, or let a newcomer lead.

  == Including everyone
  - Nothing depends on colour, and you may enlarge any board.
  - A scribe may draw for another player.
  - The whole game can be played aloud. Each card gives its facts in words, and has room for a link list.
  - Let the three final checks rotate, so that everyone has a part in the finish.
]

#let how-to-play = if large { sections } else {
  set text(size: 9.6pt)
  set par(spacing: 1em, leading: 0.55em)
  set list(spacing: 0.75em)
  set enum(spacing: 0.75em)
  show heading.where(level: 2): set text(size: 11pt)
  show heading.where(level: 2): set block(above: 13pt, below: 7pt)
  columns(2, gutter: 1.5 * gap, sections)
}
