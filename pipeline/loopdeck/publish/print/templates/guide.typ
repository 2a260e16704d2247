// Gentle hints, strong hints and answers each start a new page, so a look at one shows nothing stronger.
#import "style.typ": *
#show: booklet.with("Guide")
#import data.genre + ".typ": answers, using-the-guide

#masthead([#data.game · Guide], [Hints and answers. Keep this face down until someone asks for it.])

#using-the-guide

#let starts(name) = context counter(page).at(locate(name)).first()
#table(
  columns: (auto, 1fr, auto),
  align: (left, left, right),
  [*Gentle hints*], [Where to look, and which idea to try. They give no link away.], [page #starts(<gentle>)],
  [*Strong hints*], [A forced link with its reason, at the first place where you are likely to stick.], [page #starts(<strong>)],
  [*Answers*], [The whole loop.], [page #context (counter(page).at(locate(<hints-end>)).first() + 1)],
)

Cells are named by column letter and row number, with A1 at the top left. A link is named by the two cells
that it joins. To “rule out” a link is to mark that the loop does not use it.

Every puzzle has exactly one answer, which two separate programs have proved. The level beside each answer
is a computer solver's estimate, and has not been playtested.

#let hint-table(kind) = table(
  columns: (if data.hints.any(hint => hint.id.len() > 8) { 25% } else { auto }, 1fr),
  inset: (x: 0.4em, y: 0.7em),
  ..data.hints.map(hint => {
    let words = hint.at(kind)
    (strong(breakable(hint.id)), table.cell(breakable: words.len() > 700, reasoning(words)))
  }).flatten(),
)

#pagebreak()
= Gentle hints <gentle>
#hint-table("gentle")

#pagebreak()
= Strong hints <strong>
#hint-table("strong")
#metadata(none) <hints-end>

#answers()
