// A cover: the back, the spine and the front, from left to right. cover.py has worked out its lengths.
#import "style.typ": *

#let (width, height) = data.trim.map(length => length * 1pt)
#let (spine, bleed, inset, margin) = (data.spine, data.bleed, data.barcode_inset, data.margin).map(length => length * 1pt)
#let (ground, tile, ink) = (data.colours.ground, data.colours.tile, data.colours.ink).map(rgb)
#let accent = rgb(data.colours.shades.first())
#let unit = calc.min(width / 432, height / 648) // a point, on a 6 x 9 in book
#let inner = width - 2 * margin

#set document(title: data.title, author: if data.author == "" { () } else { data.author }, date: none)
#set page(width: 2 * width + spine, height: height, bleed: bleed, margin: 0pt, fill: ground, foreground: last-page)
#show: plain
#set text(lang: data.language, dir: ltr, fill: ink)

// The largest size of type, from `most` down to `least`, that `fits`.
#let largest(most, least, fits) = {
  let size = most
  while size * 0.96 > least and not fits(size) { size *= 0.96 }
  size
}

// Text as large as fits in a box without breaking a word, if it can. It needs a context.
#let fitted(words, most, tall, leading: 0.3em, wide: inner, ..style) = if words.trim() != "" {
  let set-at(size, content) = text(size: size, ..style, par(leading: leading, content))
  let whole(size) = words.split().all(word => measure(set-at(size, word)).width <= wide)
  let short(size) = measure(set-at(size, breakable(words)), width: wide).height <= tall
  let size = largest(most, data.least_type * 1pt, size => short(size) and (size < 0.3 * most or whole(size)))
  if not whole(size) { return block(spacing: 0pt, set-at(size, breakable(words))) }
  // Its lines are about equally long in the narrowest measure that needs no more of them.
  let high(wide) = measure(set-at(size, words), width: wide).height
  let longest = calc.max(..words.split().map(word => measure(set-at(size, word)).width))
  let narrowest = wide
  while narrowest - 2pt > longest and high(narrowest - 2pt) == high(wide) { narrowest -= 2pt }
  block(spacing: 0pt, width: narrowest, set-at(size, words))
}

#let spaced(gap, ..parts) = stack(spacing: gap, ..parts.pos().filter(part => part != none))

#let front = context {
  set align(center)
  let strap = (data.volume, words.cover_count).filter(part => part.trim() != "").join("  ·  ", default: "")
  let top = spaced(
    22 * unit,
    fitted(upper(strap), 14 * unit, 34 * unit, weight: "bold", tracking: 0.14em, fill: accent),
    // Letters' tails hang below the title's box.
    pad(bottom: 8 * unit, fitted(data.title, 76 * unit, 0.22 * height, leading: 0.26em, weight: "bold", tracking: -0.025em)),
    fitted(data.subtitle, 17 * unit, 0.09 * height, leading: 0.55em),
  )
  let foot = spaced(
    13 * unit,
    if data.title != words.game { fitted(upper(words.game), 12 * unit, 30 * unit, leading: 0.6em, weight: "bold", tracking: 0.14em, fill: accent) },
    fitted(data.author, 21 * unit, 0.07 * height, leading: 0.45em, weight: "bold"),
  )
  if data.photo == none {
    block(width: width, height: height, inset: (x: margin, y: 1.1 * margin), grid(
      columns: 100%,
      rows: (auto, 1fr, auto),
      row-gutter: 22 * unit,
      top,
      image(bytes(data.ornament), format: "svg", width: 100%, height: 100%, fit: "contain", alt: words.emblem),
      foot,
    ))
  } else {
    // The words stand on bands of the cover's colour, so that they read over any picture.
    let band(content) = block(width: width, fill: ground, outset: (right: bleed), inset: (x: margin, y: 20 * unit), align(center, content))
    place(left, dy: -bleed, pdf.artifact(image(bytes(data.photo), format: "svg", width: width + bleed, height: height + 2 * bleed)))
    place(dy: margin, band(top))
    if measure(foot).height > 0pt { place(bottom, dy: -margin, band(foot)) }
  }
}

// The games' sample boards, on white cards in a row.
#let samples(tall) = {
  let side = calc.min(tall - 22pt, (inner + gap) / data.samples.len() - gap)
  align(center, grid(
    columns: (side,) * data.samples.len(),
    column-gutter: gap,
    align: center,
    row-gutter: 9pt,
    ..data.samples.map(game => block(width: side, height: side, fill: white, radius: 0.05 * side, inset: 0.07 * side, image(
      bytes(game.picture.svg), format: "svg", width: 100%, height: 100%, fit: "contain", alt: game.picture.alt,
    ))),
    ..data.samples.map(game => fitted(game.name, 10pt, 12pt, wide: side, weight: "bold")),
  ))
}

#let back = context {
  let tall = data.blurb_box.last() * 1pt
  let (barcode-width, barcode-height) = data.barcode.map(length => length * 1pt)
  let title = fitted(data.title, 26 * unit, 0.1 * height, weight: "bold", fill: accent)
  let blurb(size) = block(text(size: size, { set par(leading: 0.7em, spacing: 1.45em); prose(data.blurb) }))
  let high(content) = measure(content, width: inner).height
  // The blurb comes first. The title and the samples have what room it leaves.
  let size = largest(calc.max(13 * unit, body), data.least_blurb * 1pt, size => high(blurb(size)) <= 0.6 * tall)
  let words = spaced(22 * unit, title, blurb(size))
  if high(words) > tall { words = blurb(size) }
  let spare = tall - high(words)
  place(dx: margin, dy: margin, block(width: inner, height: tall, {
    words
    if spare > 110pt { block(above: 0pt, height: spare, width: 100%, align(horizon, samples(calc.min(spare - 36pt, 190 * unit)))) }
  }))
  let beside = width - margin - barcode-width - 2 * inset
  place(bottom, dx: margin, dy: -margin, block(width: beside, fitted(data.imprint, 9pt, barcode-height - margin + inset, wide: beside, leading: 0.55em)))
  place(bottom + right, dx: -inset, dy: -inset, rect(width: barcode-width, height: barcode-height, fill: white))
}

// It reads from top to bottom, with the author at the far end.
#let spine-text = context {
  set text(size: data.spine_type * 1pt, top-edge: 0.96em, bottom-edge: -0.24em)
  let room = height - 2 * margin
  let ends = text(fill: accent, data.volume)
  let author = if measure[#strong(data.title) #ends #data.author].width + 40pt < room { data.author }
  let title = strong(context shortened(data.title, room - measure(ends).width - 24pt))
  rotate(90deg, reflow: true, block(width: room, align(left, [#title #h(8pt) #ends #h(1fr) #author])))
}

#let panel(from, wide, content) = place(dx: from, block(width: wide, height: height, content))
#panel(width + spine, width, front)
#if data.spine_type != none { panel(width, spine, align(center + horizon, spine-text)) }
#panel(0pt, width, back)
