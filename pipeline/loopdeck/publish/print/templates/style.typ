// What every PDF shares. Everything from `data` is a string, so none of it can act as markup.
#let data = json(bytes(sys.inputs.data))
#let words = data.words
#let large = data.type.large
#let body = data.type.body * 1pt
#let gap = data.gap * 1pt
#let hairline = data.hairline * 1pt
#let grey = luma(85)

#let small(content) = text(size: data.type.small * 1pt, content)
#let least(content) = text(size: data.type.least * 1pt, content)
#let caps(content) = small(text(weight: "bold", tracking: 0.08em, upper(content)))

#let plain(content) = {
  set text(font: (data.type.font, "Inter").filter(name => name != ""), size: body, hyphenate: false)
  // Packing counts on lines of one height, whatever the font.
  set text(fill: black, features: (calt: 0), top-edge: 0.73em, bottom-edge: "baseline")
  set par(leading: 0.62em, spacing: 1.1em)
  set list(spacing: 0.9em)
  set enum(spacing: 0.9em)
  // A link's name must not break at its dash.
  show regex("\\b[A-Z][0-9]+-[A-Z][0-9]+\\b( \\([A-Z][0-9A-Z]+\\))?"): box
  content
}

#let last-page = context [#metadata(here().page()) <last-page>]

// A title or ID may be one long word, which must still break rather than leave the page.
// The rule is set only where it is needed, as each costs some hundreds of kilobytes.
#let breakable(words) = if words.split().all(word => word.len() < 15) { words } else {
  show regex("\\S{15,}"): word => word.text.clusters().map(box).join()
  words
}

// As much of a text as fits on one line. It needs a context.
#let shortened(words, room) = {
  let letters = words.clusters()
  let keep = letters.len()
  while keep > 0 and measure([#letters.slice(0, keep).join()…]).width > room { keep -= 1 }
  if measure(words).width <= room { words } else [#letters.slice(0, keep).join()…]
}

// A blank line starts a paragraph. Other line ends are kept only if `lines`.
#let prose(words, lines: false) = for part in words.trim().split(regex("\\r?\\n\\s*\\n")) {
  par(part.split("\n").map(line => breakable(line.trim())).join(if lines { linebreak() } else [ ]))
}

#let sentence(pieces) = pieces.map(((words, bold)) => if bold { strong(words) } else { breakable(words) }).join()

#let picture(drawn) = image(bytes(drawn.svg), format: "svg", width: drawn.width * 1pt, alt: drawn.alt)

// Where a puzzle, or its "gentle", "strong" or "answer", is; and the number of that page.
#let anchor(kind, board) = [#metadata(none)#label(kind + "-" + str(board.n))]
#let page-of(kind, board) = str(locate(label(kind + "-" + str(board.n))).page())

// Content that may run over, with its heading again on each page.
#let carried(head, ..rows) = grid(columns: 100%, row-gutter: 0.7em, grid.header(head), ..rows)

// A puzzle's own title and byline.
#let named(board) = if board.title + board.byline != "" {
  block(above: 0.7em, [#breakable(board.title) #small(text(fill: grey, breakable(board.byline)))])
}

// One page of boards as packing.py laid it out, each between its `head` and its `foot`.
#let board-page(rows, head, foot: board => none, strip: none) = for row in rows {
  if "strip" in row {
    block(above: 0pt, below: gap, width: 100%, inset: (top: row.above * 1pt), strip(row.strip))
    continue
  }
  let cells(part) = row.boards.map(board => block(width: 100%, part(board)))
  block(above: 0pt, below: gap, breakable: false, width: 100%, inset: (top: row.above * 1pt), align(center, grid(
    columns: (row.column * 1pt,) * row.boards.len(),
    column-gutter: gap,
    align: left,
    ..cells(board => {
      if row.boards.all(each => each.title + each.byline == "") { head(board) } else {
        // A title must not push its board below the others of its row.
        context {
          let heights = row.boards.map(each => measure(head(each), width: row.column * 1pt).height)
          block(height: calc.max(..heights), head(board))
        }
      }
      block(above: 0.45em, below: 0.35em, width: 100%, align(center, picture(board.picture)))
      foot(board)
    }),
  )))
}

// Pictures with their words under them, so many across.
#let figures(items, columns, numbered: false) = for (row, chunk) in items.chunks(columns).enumerate() {
  block(breakable: false, above: 1.1em, grid(
    columns: (1fr,) * columns,
    column-gutter: gap,
    ..chunk.enumerate().map(((place, item)) => {
      block(below: 0.5em, width: 100%, align(center, picture(item.picture)))
      small(par(leading: 0.55em)[#if numbered [*#(row * columns + place + 1).* ]#breakable(item.text)])
    }),
  ))
}
