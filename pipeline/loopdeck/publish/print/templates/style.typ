// The look that both PDFs share. Everything from `data` is a string, so none of it can act as markup.
#let data = json(bytes(sys.inputs.data))
#let paper = data.paper
#let large = paper.large
#let body = paper.body * 1pt
#let gutter = paper.gutter * 1pt
#let hairline = 0.4pt

#let small(content) = text(size: paper.small * 1pt, content)
#let caps(content) = text(size: paper.small * 1pt, weight: "bold", tracking: 0.06em, upper(content))
#let plural(number, noun) = [#number #noun#if number != 1 [s]]
#let tick = box(width: 0.9em, height: 0.9em, stroke: 0.7pt, baseline: 0.1em) + h(0.15em)
#let blank(width) = box(width: width, height: 0.8em, stroke: (bottom: hairline), baseline: 0.15em)

// A title or ID may be one long word, which must still break rather than leave the page.
#let breakable(words) = {
  show regex("\\S{15,}"): word => word.text.clusters().map(box).join()
  words
}

#let picture(drawn) = image(bytes(drawn.svg), format: "svg", width: drawn.width * 1pt, alt: drawn.alt)

#let on-sheet(sheet, content) = page(width: sheet.at(0) * 1pt, height: sheet.at(1) * 1pt, content)

// Large print reads in one column.
#let side-by-side(widths: (1fr, 1fr), first, second) = if large {
  first
  parbreak()
  second
} else {
  grid(columns: widths, column-gutter: gutter, first, second)
}

// A step of an explanation; a what-if has indented lines.
#let reasoning(words) = {
  set par(leading: 0.5em)
  for line in words.split("\n") {
    let bare = line.trim(at: start)
    block(spacing: 0.75em, inset: (left: calc.min(line.len() - bare.len(), 12) * 0.5em), bare)
  }
}

#let footer(part) = context {
  set text(size: paper.small * 1pt)
  let letters = data.title.clusters()
  let room = page.width - 2pt * paper.margin.x - measure[ · #part 00000000].width
  let keep = letters.len()
  while measure(letters.slice(0, keep).join()).width > room { keep -= 1 }
  line(length: 100%, stroke: hairline)
  v(-0.4em)
  [#letters.slice(0, keep).join()#if keep < letters.len() […] · #part]
  h(1fr)
  strong(counter(page).display())
}

#let booklet(part, content) = {
  set document(title: data.title + " · " + part, author: data.imprint, date: none)
  set text(font: "Inter", size: body, lang: "en", hyphenate: false, fill: black, features: (calt: 0))
  set par(leading: 0.62em, spacing: 1em)
  set page(
    width: paper.sheet.at(0) * 1pt,
    height: paper.sheet.at(1) * 1pt,
    margin: (x: paper.margin.x * 1pt, top: paper.margin.top * 1pt, bottom: paper.margin.bottom * 1pt),
    footer: footer(part),
    footer-descent: 14pt,
  )
  set list(spacing: 0.8em)
  set enum(spacing: 0.8em)
  set table(stroke: (x: none, y: hairline), inset: (x: 0.4em, y: 0.5em))
  show heading.where(level: 1): set text(size: body + 8pt)
  show heading.where(level: 1): set block(below: 0.8 * body + 4pt)
  show heading.where(level: 2): set text(size: body + 2pt)
  show heading.where(level: 2): set block(above: 1.5 * body, below: 0.8 * body)
  // A link's name must not break at its dash.
  show regex("\\b[A-Z][0-9]+-[A-Z][0-9]+\\b( \\([HV][0-9A-Z]+\\))?"): box
  content
}

#let masthead(kicker, strap) = {
  caps(kicker)
  let size = if data.title.len() > 60 { 20pt } else { 32pt }
  block(above: 14pt, below: 16pt, text(size: size, weight: "bold", breakable(data.title)))
  text(size: body + 2pt, strap)
  if data.imprint != "" { block(above: 1em, small(breakable(data.imprint))) }
  block(above: 1.2em, below: 1.6em, line(length: 100%, stroke: 2pt))
}

// Boards of one size, so many to a page.
#let board-pages(shelf, title, caption) = {
  for (number, boards) in shelf.boards.chunks(shelf.columns * shelf.rows).enumerate() {
    on-sheet(shelf.sheet, {
      if number == 0 { heading(level: 1, title) } else { block(below: 0.8 * body + 4pt, text(size: body + 8pt)[#title, continued]) }
      block(height: 1fr, grid(
        columns: (1fr,) * shelf.columns,
        rows: (1fr,) * shelf.rows,
        column-gutter: gutter,
        ..boards.map(board => block(breakable: false, width: 100%, stroke: (top: hairline), inset: (top: 0.45em), {
          block(below: 0.55em, [#strong(breakable(board.id)) #h(1fr) #small(caption(board))])
          align(center, picture(board.picture))
        })),
      ))
    })
  }
}

#let worked-example(example, after) = {
  let captions = ([The puzzle], [After step #example.steps.len()], [The answer])
  grid(
    columns: (1fr,) * example.columns,
    column-gutter: gutter,
    row-gutter: 1em,
    ..example.pictures.zip(captions).map(((drawn, caption)) => block(breakable: false, width: 100%, align(center, {
      block(below: 0.6em, small(strong(caption)))
      picture(drawn)
    }))),
  )
  block(sticky: true)[Cross out (×) a link that the loop cannot use.]
  enum(..example.steps)
  after
}
