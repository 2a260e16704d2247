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
  for (depth, number, words) in lines {
    block(spacing: 0.72em, if number == 0 { pad(left: calc.min(depth, 6) * 1em, breakable(words)) } else {
      grid(columns: 2, column-gutter: 0.45em, disc(number), words)
    })
  }
}

// The words stand beside a lone picture if there is room, and otherwise below.
#let argument(told, room) = {
  let pictures = told.pictures.map(drawn => box(width: drawn.width * 1pt, baseline: 0pt, {
    if drawn.caption != "" { block(below: 0.3em, width: 100%, align(center, least(strong(drawn.caption)))) }
    picture(drawn)
  }))
  if pictures.len() == 1 and room - told.pictures.first().width * 1pt > 13 * body {
    grid(columns: (auto, 1fr), column-gutter: 0.6 * gap, pictures.first(), pad(top: 0.4em, reasoning(told.lines)))
  } else {
    if pictures != () { block(below: 0.6em, width: 100%, align(center, pictures.join([ ]))) }
    reasoning(told.lines)
  }
}

// A hint is kept whole if it is sure to fit on a page. If it runs over, its heading comes too.
#let hint(kind, told, head, room) = {
  let top = block(width: 100%, stroke: (top: hairline), inset: (top: 0.6em), below: 0.55em, head(told))
  let content = [#anchor(kind, told)#argument(told, room)]
  let characters = told.lines.map(line => line.last().len() + 30).sum(default: 0)
  let most = told.pictures.map(drawn => drawn.height * 1pt).sum(default: 0pt) + characters * body * (0.8 * body / room)
  if most < data.area.last() * 0.7pt {
    block(breakable: false, above: 2em, top + content)
  } else {
    block(above: 2em, carried(top, content))
  }
}

// What the marks in a picture mean.
#let key(across) = {
  let dash(..stroke) = box(width: 1.9em, height: 0.73em, place(horizon, line(length: 100%, stroke: stroke.named())))
  let link = dash.with(thickness: 2pt, cap: "round")
  let halo = box(place(link(thickness: 0.75em, paint: luma(196))) + link())
  let marks = (
    (link(paint: luma(133)), words.key_known),
    (link(), words.key_needs),
    (dash(thickness: 3pt, dash: (2.6pt, 1.8pt)), words.key_supposed),
    (halo, words.key_found),
    (disc(1), words.key_move),
    (disc(2, fill: black), words.key_fails),
  )
  block(breakable: false, width: 100%, fill: luma(243), inset: 0.9em, radius: 3pt, small(grid(
    columns: (auto, 1fr) * across,
    align: (center, left) * across,
    gutter: 0.9em,
    ..marks.flatten(),
  )))
}
