// Hints and steps, with their pictures.
#import "style.typ": *

// A move's number, as badges.py draws it.
#let badge(number, fails: false) = {
  let size = data.type.least * 1pt
  let wide = (if number > 9 { 1.45 } else { 1.05 }) * size
  box(width: wide, height: 0.73em, place(center + horizon, box(
    width: wide,
    height: 1.15 * size,
    fill: if fails { black } else { luma(229) },
    stroke: hairline,
    align(center + horizon, text(size: size, weight: "bold", fill: if fails { white } else { black }, str(number))),
  )))
}

#let reasoning(lines) = {
  set par(leading: 0.52em)
  for (words, depth, number, fails) in lines {
    block(spacing: 0.72em, if number == 0 { pad(left: calc.min(depth, 6) * 1em, words) } else {
      grid(columns: 2, column-gutter: 0.45em, badge(number, fails: fails), words)
    })
  }
}

// The lines that stand beside a picture, and those below. A sentence may be parted, but not a numbered move.
#let wrapped(lines, fits) = {
  let count = range(lines.len(), -1, step: -1).find(n => n == 0 or fits(lines.slice(0, n)))
  let (beside, below) = (lines.slice(0, count), lines.slice(count))
  if below == () { return (beside, below) }
  let (sentence, depth, number, fails) = below.first()
  let all = sentence.split(" ")
  let piece(..span) = (all.slice(..span).join(" "), depth, number, fails)
  // Measuring is slow, so find the most words that fit by halving.
  let (low, high) = (0, if number == 0 { all.len() - 3 } else { 0 })
  while low < high {
    let middle = calc.div-euclid(low + high + 1, 2)
    if fits(beside + (piece(0, middle),)) { low = middle } else { high = middle - 1 }
  }
  if low < 3 { (beside, below) } else { (beside + (piece(0, low),), (piece(low),) + below.slice(1)) }
}

// A picture with its words round it, and their height. It needs a context.
#let fitted(part, room) = {
  let set-out(lines, name: part.name) = reasoning(lines.enumerate().map(((n, (words, ..rest))) => (
    if n == 0 and name != "" [*#breakable(name)* ] + breakable(words), ..rest,
  )))
  let tall(content, width) = measure(content, width: width).height + body
  let whole = set-out(part.lines)
  if part.picture == none { return (content: whole, height: tall(whole, room)) }
  let (wide, high) = (part.picture.width * 1pt, part.picture.height * 1pt)
  let rest = room - wide - 0.6 * gap
  // Words may pass the picture's foot by a line, and the last of them by more, so that none is left alone.
  let fits(lines) = tall(set-out(lines), rest) <= high + if lines == part.lines { 3.6 } else { 1.5 } * body
  let (beside, below) = if rest > 8 * body { wrapped(part.lines, fits) } else { ((), part.lines) }
  let top = block.with(below: 0.6em, width: 100%)
  if beside == () {
    return (content: top(align(center, picture(part.picture))) + whole, height: high + tall(whole, room))
  }
  let pair = grid(columns: (wide, 1fr), column-gutter: 0.6 * gap, picture(part.picture), pad(top: 0.4em, set-out(beside)))
  let content = top(pair) + set-out(below, name: "")
  (content: content, height: tall(content, room))
}

#let page-room = data.area.last() * 1pt - 4 * body

// A picture stays on the page of its words, if they fit on one. These are a grid's cells, because in short
// columns a block that cannot break runs off the page.
#let stacked(parts, first: none) = parts.enumerate().map(((n, part)) => grid.cell(
  breakable: part.height > page-room,
  inset: (top: if n > 0 { 0.5em } else { 0pt }),
  if n == 0 { first } + part.content,
))

// A step's cases stand two abreast, if that is shorter.
#let argument(parts, room) = context {
  let (half, wide) = ((room - gap) / 2, parts.map(part => fitted(part, room)))
  let is-pair = parts.len() > 1 and parts.all(part => part.picture.width * 1pt <= half)
  let narrow = if is-pair { parts.map(part => fitted(part, half)) } else { () }
  let height = narrow.chunks(2).map(row => calc.max(..row.map(part => part.height))).sum(default: 0pt)
  if is-pair and height < calc.min(page-room, wide.map(part => part.height).sum()) {
    grid(columns: (1fr, 1fr), gutter: gap, ..narrow.map(part => part.content))
  } else {
    grid(columns: 100%, row-gutter: 0.7em, ..stacked(wide))
  }
}

// One hint, or some of its parts. If it runs over between its pictures, its heading comes too. It needs a context.
#let hint(kind, told, head, across) = {
  let room = (data.area.first() * 1pt + gap) / across - gap
  let top = block(width: 100%, stroke: (top: hairline), inset: (top: 0.5em), below: 0pt, head(told))
  let parts = told.parts.map(part => fitted(part, room))
  let mark = if not told.at("follows", default: false) { anchor(kind, told) }
  (content: carried(top, ..stacked(parts, first: mark)), height: parts.map(part => part.height + 2 * body).sum())
}

// The space after a hint takes a share of what its page has to spare. The last takes most of it.
#let spring(last: false) = v(1em) + v(if last { 8fr } else { 1fr })

// Strong hints differ in height, so they run down columns if all have one width. Otherwise hints stand in rows.
// Either way, the last hint or a shallow last row does not go to a page alone.
#let hints(kind, all, head) = if kind == "strong" and all.map(told => told.columns).dedup().len() == 1 {
  let across = all.first().columns
  let runs = all.slice(0, calc.max(0, all.len() - 2)).chunks(1)
  block(above: 1.5 * body, columns(across, gutter: gap, for run in runs + (all.slice(runs.len()),) {
    context {
      let told = run.map(each => hint(kind, each, head, across))
      let content = told.map(each => block(above: 1.1em, each.content)).join()
      let together = run.len() > 1 and told.map(each => each.height).sum() <= page-room
      if together { block(above: 1.1em, grid(columns: 100%, grid.cell(breakable: false, content))) } else { content }
    }
    spring(last: run.last() == all.last())
  }))
} else {
  let pieces(told) = told.parts.enumerate().map(((n, part)) => told + (parts: (part,), follows: n > 0))
  let fewest(row) = calc.min(..row.map(told => told.columns))
  let rows = ((),)
  for told in if kind == "gentle" { all.map(pieces).join() } else { all } {
    if rows.last().len() >= fewest(rows.last() + (told,)) { rows.push(()) }
    rows.last().push(told)
  }
  for (n, row) in rows.enumerate() {
    context {
      let cells = row.map(told => hint(kind, told, head, fewest(row)))
      let side-by-side = grid(columns: (1fr,) * fewest(row), column-gutter: gap, ..cells.map(cell => cell.content))
      let height = calc.max(..cells.map(cell => cell.height))
      let before-widow = n == rows.len() - 2 and (rows.last().len() == 1 or height < 0.4 * page-room)
      block(above: 1.4em, breakable: height > page-room, sticky: before-widow, side-by-side)
    }
    spring(last: n == rows.len() - 1)
  }
}

#let pictures-in(all) = all.map(told => told.parts).join().map(part => part.picture).filter(drawn => drawn != none)

// What the marks in these pictures mean.
#let key(across, pictures) = {
  let shown(what) = pictures.any(drawn => drawn != none and drawn.shows.at(what))
  let dash(..stroke) = box(width: 1.9em, height: 0.73em, place(horizon, line(length: 100%, stroke: stroke.named())))
  let link = dash.with(thickness: 2pt, cap: "round")
  let halo = box(place(link(thickness: 0.75em, paint: luma(196))) + link())
  let diamond(fill) = box(width: 1.9em, height: 0.73em, place(center + horizon, rotate(45deg, square(size: 0.5em, fill: fill, stroke: hairline))))
  let marks = ((link(), words.key_needs), (halo, words.key_found), (strong[×], words.key_off))
  let shaded = pictures.find(drawn => drawn != none and drawn.shading_key != ())
  if shaded != none {
    let shapes = (square(size: 1em, fill: luma(68)), circle(radius: 0.17em, fill: luma(68)))
    marks += shapes.map(shape => box(width: 1.9em, height: 0.73em, place(center + horizon, shape))).zip(shaded.shading_key)
  }
  if shown("earlier") { marks.push((link(paint: luma(133)), words.key_known)) }
  if shown("trial") {
    let ringed = box(width: 1.9em, height: 0.73em, place(center + horizon, circle(radius: 0.48em, stroke: hairline, fill: white)) + place(center + horizon, text(top-edge: 0.58em, strong[×])))
    marks.push((box(dash(thickness: 3pt, dash: (2.6pt, 1.8pt)) + ringed), words.key_supposed))
    marks += ((badge(1), words.key_move), (badge(2, fails: true), words.key_fails))
  }
  if shown("sides") {
    let tile(fill, ..marks) = box(width: 1.9em, height: 0.73em, place(center + horizon, box(width: 1.2em, height: 1.2em, fill: fill, clip: true, marks.pos().join())))
    let hatching = range(5).map(n => place(line(start: (n * 0.45em + 0.3em, 0em), end: (n * 0.45em - 0.9em, 1.2em), stroke: 0.8pt + luma(170))))
    marks += ((tile(luma(190)), words.key_inside), (tile(white, ..hatching), words.key_outside))
  }
  if shown("turns") { marks += ((diamond(black), words.key_turn), (diamond(white), words.key_no_turn)) }
  block(breakable: false, width: 100%, fill: luma(229), inset: 0.9em, radius: 3pt, small(grid(
    columns: (auto, 1fr) * across,
    align: (center, left) * across,
    gutter: 0.9em,
    ..marks.flatten(),
  )))
}
