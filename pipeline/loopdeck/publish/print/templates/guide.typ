// Gentle hints, strong hints and answers each start a new page, so a look at one shows nothing stronger.
#import "kit.typ"
#import kit: *
#import "argument.typ": hints, key, pictures-in
#import if data.own == none { kit } else { data.own } as own
#let pages = dictionary(kit) + dictionary(own)
#let width = data.area.first() * 1pt
#show: booklet.with("Guide")

#masthead([#data.game · Guide], [Hints and answers. Keep this face down until someone asks for it.])

#side-by-side[
  == Using the hints
  #pages.using-the-guide

  A *gentle hint* shows the position where you are most likely to stick, and says where to look and which
  idea to try. A *strong hint* gives that step with its reason. A large #data.noun has two or three of each.

  Every #data.noun has exactly one answer, which two separate programs have proved. The level beside each
  answer is a computer solver's estimate, and has not been playtested.
][
  == Reading the pictures
  Cells are named by column letter and row number, with A1 at the top left.
  #if data.on_dots [An edge is named as a side of its cell,] else [A link is named by the two cells that it joins,]
  and a cross rules it out. The clues that a step uses are ringed.
  #key(1, pictures-in(data.strong))
]

== Where to find each #data.noun
#let across = if large or data.gentle.any(told => told.id.len() > 8) { 1 } else if data.count > 12 { 4 } else { 2 }
#let down = calc.ceil(data.count / across)
#context small(grid(
  columns: (1fr,) * across,
  column-gutter: gap,
  ..data.gentle.chunks(down).map(run => table(
    columns: (1fr, auto, auto, auto),
    align: (left, right, right, right),
    inset: (x: 0.25em, y: if down > 12 { 0.4em } else { 0.8em }),
    table.header([], ..([Gentle], [Strong], [Answer]).map(least)),
    ..run.map(told => (strong(breakable(told.id)), ..("gentle", "strong", "answer").map(kind => page-of(kind, told)))).flatten(),
  )),
))

#let head(told) = strong(breakable(told.id))

#pagebreak()
= Gentle hints
#text(size: if large { body } else { 9pt }, hints("gentle", data.gentle, head))

#pagebreak()
= Strong hints
#text(size: if large { body } else { 9pt }, hints("strong", data.strong, head))

#(pages.answers)()
