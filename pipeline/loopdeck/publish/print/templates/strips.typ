// What stands across a page between boards: a section's opening, or a lesson.
#import "book-style.typ": *
#import "argument.typ": argument, key

#let marks(pictures) = if pictures != () { key(if width > 28 * body { 2 } else { 1 }, pictures) }

// A lesson has a bar down its side, so that it cannot be taken for a puzzle. lessons.py allows for it.
#let indent = data.lesson_indent * 1pt
#let barred(content) = block(width: 100%, inset: (left: 1.5pt), block(
  width: 100%, stroke: (left: 3pt + luma(200)), inset: (left: indent - 1.5pt, y: 2pt), content,
))

#let lesson(told) = barred({
  set par(leading: 0.55em, spacing: 0.9em)
  let room = width - indent
  let said = {
    block(below: 0.9em, least(text(fill: grey, tracking: 0.04em, upper(words.techniques))))
    block(below: 0.8em, text(size: 1.1 * body, strong(breakable(told.name))))
    small(par(breakable(told.text)) + if told.here != "" { par(text(fill: grey, breakable(told.here))) })
  }
  if told.parts != () {
    block(below: 1em, sticky: true, said)
    small(argument(told.parts, room))
  } else if told.picture == none {
    said
  } else if room - told.picture.width * 1pt > 14 * body {
    let left = calc.max(told.picture.width * 1pt, 0.38 * room)
    grid(columns: (left, 1fr), column-gutter: gap, align: horizon, align(center, picture(told.picture)), said)
  } else {
    said + align(center, picture(told.picture))
  }
})

#let strip(item) = if "title" in item {
  opening(item.title, kicker: item.kicker, span: item.span)
  if item.introduction.trim() != "" { block(prose(item.introduction)) }
} else if "marks" in item { marks(item.marks) } else { lesson(item) }
