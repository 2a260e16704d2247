#import "style.typ": *

#let players() = {
  masthead([Loop puzzles], [#plural(data.count, "chart"). Each hides one loop, and each can be solved by reasoning alone.])
  side-by-side[
    == The loop
    + Draw *one closed loop*, by linking the centres of cells that share a side. It need not visit every cell.
    + The loop may *cross itself*. At a crossing both lanes run straight on. It never branches, so a cell has
      0, 2 or 4 links.
    + Both lanes of a crossing belong to the same loop. Two loops that cross are still two loops.
  ][
    == The clues
    - A *section* is an unbroken straight run of links. Its length counts cells, both ends included.
    - A bold number beside a row is the length of the *nearest horizontal section* in that row. One above or
      below a column is the length of the *nearest vertical section*.
    - Look past any line that only passes at right angles. A clue is never a distance.
    - *0* means that the line has no such section. No number means no information.
  ]
  if large { pagebreak() }
  [== A worked example
    The small letters and numbers beyond the dotted lines only name the cells: A1 is at the top left.]
  worked-example(data.example)[
    Carry on in the same way, and the loop closes. It crosses itself at #data.example.crossings.join(", ", last: " and ").
  ]
  block(above: 1.4em, small[Round Trip is a puzzle genre by Craig Kasper. Hints and answers are in the separate guide.])
  for shelf in data.shelves {
    board-pages(shelf, [#shelf.size charts], board => board.grade)
  }
}

#let using-the-guide = [
  Start with the gentle hint, and go back to the chart before you read more. Cover the rest of the page with
  scrap paper, so that other charts stay unspoilt.
]

#let answers() = for shelf in data.shelves {
  board-pages(shelf, [Answers: #shelf.size], board => board.grade)
}
