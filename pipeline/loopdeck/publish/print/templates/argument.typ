// Hints and steps, with their pictures.
#import "style.typ": *

#let disc(number, fill: white) = {
  let size = data.type.least * 1pt
  box(width: 1.45 * size, height: 0.73em, place(center + horizon, box(
    width: 1.45 * size,
    height: 1.45 * size,
    radius: 50%,
    fill: fill,
    stroke: hairline,
    align(center + horizon, text(size: size, weight: "bold", fill: fill.negate(space: luma), str(number))),
  )))
}

#let reasoning(lines) = {
  set par(leading: 0.52em)
  for (words, depth, number, fails) in lines {
    block(spacing: 0.72em, if number == 0 { pad(left: calc.min(depth, 6) * 1em, breakable(words)) } else {
      grid(columns: 2, column-gutter: 0.45em, disc(number, fill: if fails { black } else { white }), words)
    })
  }
}

// A picture, with as many lines of its words beside it as makes the whole shortest. It needs a context.
#let fitted(part, room) = {
  let tall(lines, width) = if lines == () { 0pt } else { measure(reasoning(lines), width: width).height + body }
  if part.picture == none { return (content: reasoning(part.lines), height: tall(part.lines, room)) }
  let (wide, high) = (part.picture.width * 1pt, part.picture.height * 1pt)
  let rest = room - wide - 0.6 * gap
  let most = if rest > 11 * body { part.lines.len() } else { 0 }
  // Measuring is slow, so start with all that fit within the picture's height.
  let count = range(most, -1, step: -1).find(n => tall(part.lines.slice(0, n), rest) <= high)
  let height = high + tall(part.lines.slice(count), room)
  for n in range(count, most) {
    let total = calc.max(high, tall(part.lines.slice(0, n + 1), rest)) + tall(part.lines.slice(n + 1), room)
    if total > height { break }
    (count, height) = (n + 1, total)
  }
  let beside = pad(top: 0.4em, reasoning(part.lines.slice(0, count)))
  let top = if count == 0 { align(center, picture(part.picture)) } else {
    grid(columns: (wide, 1fr), column-gutter: 0.6 * gap, picture(part.picture), beside)
  }
  (content: block(below: 0.72em, width: 100%, top) + reasoning(part.lines.slice(count)), height: height)
}

#let page-room = data.area.last() * 1pt - 4 * body

// A picture stays on the page of its words, if they fit on one.
#let stacked(parts, first: none) = for (n, part) in parts.enumerate() {
  block(breakable: part.height > page-room, above: if n > 0 { 1.2em } else { 0pt }, width: 100%, {
    if n == 0 { first }
    part.content
  })
}

#let argument(parts, room, first: none) = context stacked(parts.map(part => fitted(part, room)), first: first)

// If a hint runs over between its pictures, its heading comes too.
#let hint(kind, told, head, room) = context {
  let top = block(width: 100%, stroke: (top: hairline), inset: (top: 0.6em), below: 0pt, head(told))
  let parts = told.parts.map(part => fitted(part, room))
  let whole = parts.len() == 1 and parts.first().height <= page-room
  block(above: 1.7em, breakable: not whole, carried(top, stacked(parts, first: anchor(kind, told))))
}

// A book's hint. Its words stand beside its picture or under it, whichever is shorter.
#let brief(told, head, room) = {
  let said = told.lines.map(breakable)
  if told.name != "" { said.first() = [*#breakable(told.name).* #said.first()] }
  let said = small({
    set par(leading: 0.52em, spacing: 0.7em)
    said.join(parbreak())
  })
  let wide = told.pictures.map(drawn => drawn.width * 1pt + 5pt).sum(default: 0pt)
  let shown = par(leading: 4pt, spacing: 0pt, told.pictures.map(drawn => box(picture(drawn))).join(h(5pt, weak: true)))
  let beside = grid(columns: (wide, 1fr), shown, said)
  let under = block(below: 0.5em, width: 100%, align(center, shown)) + said
  let layouts = if told.pictures == () { (said,) } else if room - wide > 7.5 * body { (beside, under) } else { (under,) }
  let top = block(width: 100%, stroke: (top: hairline), inset: (top: 0.45em), below: 0.6em, sticky: true, head)
  let tall(content) = measure(content, width: room).height
  context {
    let content = layouts.sorted(key: tall).first()
    block(above: 1.15em, breakable: tall(content) > 0.7 * page-room, top + content)
  }
}

// What the marks in these pictures mean.
#let key(across, pictures) = {
  let shown(what) = pictures.any(drawn => drawn != none and drawn.shows.at(what))
  let dash(..stroke) = box(width: 1.9em, height: 0.73em, place(horizon, line(length: 100%, stroke: stroke.named())))
  let link = dash.with(thickness: 2pt, cap: "round")
  let halo = box(place(link(thickness: 0.75em, paint: luma(196))) + link())
  let diamond(fill) = box(width: 1.9em, height: 0.73em, place(center + horizon, rotate(45deg, square(size: 0.5em, fill: fill, stroke: hairline))))
  let marks = ((link(), words.key_needs), (halo, words.key_found), (strong[×], words.key_off))
  if shown("earlier") { marks.push((link(paint: luma(133)), words.key_known)) }
  if shown("trial") {
    let ringed = box(width: 1.9em, height: 0.73em, place(center + horizon, circle(radius: 0.48em, stroke: hairline, fill: white)) + place(center + horizon, text(top-edge: 0.58em, strong[×])))
    marks.push((box(dash(thickness: 3pt, dash: (2.6pt, 1.8pt)) + ringed), words.key_supposed))
    marks += ((disc(1), words.key_move), (disc(2, fill: black), words.key_fails))
  }
  if shown("turns") { marks += ((diamond(black), words.key_turn), (diamond(white), words.key_no_turn)) }
  block(breakable: false, width: 100%, fill: luma(229), inset: 0.9em, radius: 3pt, small(grid(
    columns: (auto, 1fr) * across,
    align: (center, left) * across,
    gutter: 0.9em,
    ..marks.flatten(),
  )))
}
