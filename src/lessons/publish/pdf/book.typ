// The look of the book. The Python beside this file only says what each thing is.

#let ink = luma(20)
#let grey = luma(95)
#let hairline = 0.5pt + luma(190)
#let accent = rgb("#a8480b")
#let blue = rgb("#125a9c")
#let green = rgb("#0b6b4f")
#let sand = rgb("#f7f3ec")
#let serif = ("Libertinus Serif", "DejaVu Serif", "DejaVu Sans")
#let monospace = "DejaVu Sans Mono"
#let gap = 1.15em
#let smallest = 0.45 // how far a wide table or formula may shrink

// Words

#let small = text.with(size: 0.85em)
#let tag(body) = text(fill: accent, weight: "semibold", style: "normal", body) + h(0.35em)
#let mono = text.with(font: monospace, size: 0.8em, hyphenate: false, ligatures: false)
#let key(body) = box(stroke: hairline, radius: 2pt, inset: (x: 2pt), outset: (y: 2pt), mono(body))
#let anywhere(word) = word.clusters().join(box())

// Links

#let anchor(name) = [#metadata(none)#label(name)]
#let page-of(name) = context counter(page).at(label(name)).first()
#let web(url, body) = link(url, text(fill: blue, body))
#let see(name, body) = link(label(name), {
  text(fill: blue, body)
  text(fill: grey, size: 0.85em, weight: "regular")[ (p.~#page-of(name))]
})
#let note(name, body) = [#footnote(body)#label(name)]

// Headings. The plain title goes to the contents, the bookmarks and the running head.

#let titled(level, title, look, ..options) = {
  show heading: look
  heading(level: level, title, ..options)
}

#let chapter(title, kicker, body, ..options) = {
  pagebreak(weak: true)
  counter(footnote).update(0)
  titled(1, title, ..options, _ => block(width: 100%, inset: (top: 14mm), below: 9mm, {
    set par(justify: false, leading: 0.4em)
    set text(size: 12pt, hyphenate: false)
    if kicker != none {
      block(below: 4.5mm, text(size: 14pt, fill: accent, tracking: 0.06em, smallcaps(kicker)))
    }
    block(below: 6mm, text(size: 28pt, weight: "semibold", body))
    pdf.artifact(line(length: 18mm, stroke: 1.5pt + accent))
  }))
}

#let section(level, title, body, ..options) = titled(level, title, ..options, _ => {
  set par(justify: false)
  set text(size: (16pt, 13pt).at(level - 2, default: 12pt), weight: "semibold", hyphenate: false)
  block(above: 1.6em, below: 0.85em, sticky: true, body)
})

#let run-in(body) = block(sticky: true, below: 0.7em, text(weight: "semibold", body))

// Blocks

// A block that stays on one page if it is short.
#let together(body, ..look) = context {
  block(width: 100%, breakable: measure(body, width: 140mm).height > 75mm, ..look, body)
}

#let lead-in(body) = block(sticky: true, width: 100%, body + parbreak())
#let pause() = block(width: 100%, spacing: 1.6em, {
  align(center, pdf.artifact(line(length: 20%, stroke: hairline)))
})
#let term(body) = block(sticky: true, above: gap, below: 0.6em, strong(body))
#let meaning(body) = together(above: 0.6em, below: gap, inset: (left: 1.4em), {
  set par(spacing: 0.7em)
  body + parbreak()
})

#let dialogue(body) = {
  show strong: set text(fill: accent)
  show quote.where(block: true): set block(spacing: 1.15em)
  show quote.where(block: true): it => block(
    width: 100%,
    stroke: (left: 1.5pt + accent.lighten(55%)),
    inset: (left: 1.1em, right: 1.1em, y: 0.25em),
    it.body,
  )
  set par(justify: false, spacing: 0.85em)
  quote(block: true, body)
}

#let panel(colour, title, body) = together(
  spacing: 1.25em,
  inset: (x: 11pt, y: 10pt),
  radius: 3pt,
  stroke: 0.6pt + colour.lighten(50%),
  {
    set text(size: 10.5pt)
    if title != none { run-in(title) }
    body
  },
)

#let aside(kinds, title, body) = {
  let alarming = kinds.any(kind => kind in ("warning", "danger", "failure", "bug", "caution"))
  let colour = if alarming { rgb("#b3261e") } else { blue }
  panel(colour, if title != none { text(fill: colour, title) }, body)
}

// Exercises, and their answers at the back

#let pointer(name, words) = {
  h(1fr)
  box(link(label(name), text(size: 9.5pt, weight: "regular", fill: grey)[#words~#page-of(name)]))
}

#let exercise(name, title, body) = {
  let heading = if name == none { title } else {
    anchor(name) + title + pointer(name + " answer")[Answer on page]
  }
  panel(accent, heading, body)
}

#let option(letter, body) = block(spacing: 0.9em, grid(
  columns: (1.6em, 1fr),
  text(fill: accent, weight: "semibold", letter), body,
))

#let reason(letter, right, choice, body) = option(letter, {
  let verdict = if right { text(fill: green)[*Right*] } else { text(fill: grey)[Wrong] }
  block(sticky: true, below: 0.55em, if choice == none { verdict } else [#verdict: #emph(choice)])
  block(above: 0.55em, width: 100%, body)
})

#let answers(title, body) = {
  section(2, title, title, outlined: false, bookmarked: true)
  set text(size: 10.5pt)
  body
}

#let answer(name, title, body) = {
  block(sticky: true, above: 1.9em, below: 0.75em, width: 100%, {
    anchor(name + " answer")
    text(weight: "semibold", fill: accent, title)
    pointer(name)[Question on page]
  })
  body
}

// Code. Token names are Pygments' short ones, looked up whole and then by their first letter.

#let keyword = (fill: rgb("#7a2d8c"))
#let colours = (
  k: keyword,
  ow: keyword,
  s: (fill: green),
  m: (fill: accent),
  c: (fill: grey, style: "italic"),
  nf: (fill: blue),
  nc: (fill: blue),
  nb: (fill: blue),
  nd: (fill: blue),
  nt: (fill: blue),
)

#let code-line((indent, solid, ..tokens)) = {
  let body = for (kind, word) in tokens {
    let look = colours.at(kind, default: colours.at(kind.first(default: ""), default: none))
    let word = if solid { anywhere(word) } else { word }
    if look == none { word } else { text(..look, word) }
  }
  // What wraps hangs further in than any real next line would.
  let hang = (calc.min(indent, 32) + 6) * 0.602em
  par(hanging-indent: hang, if tokens.all(token => token.last() == "") [~] else { body })
}

#let listing(style, printed: false, ..lines) = {
  let lines = lines.pos()
  let colour = if style == "error" { rgb("#b3261e") } else { ink }
  let letters = lines.map(line => line.slice(2).map(t => t.last().len()).sum(default: 0))
  // Smaller type, where it saves lines of up to 88 characters from wrapping.
  let size = if letters.any(count => count > 78) { 7.9pt } else { 8.6pt }
  block(
    width: 100%,
    breakable: letters.map(count => 1 + calc.quo(count, 70)).sum(default: 0) > 14,
    sticky: printed,
    above: gap,
    below: gap,
    inset: (x: 6pt, y: if style == "code" { 7pt } else { 3pt }),
    ..if style == "code" { (fill: sand, radius: 3pt) } else { (stroke: (left: 1.5pt + luma(205))) },
    {
      set text(font: monospace, size: size, fill: colour, hyphenate: false, ligatures: false)
      set text(style: "normal", weight: "regular", overhang: false, dir: ltr)
      set par(justify: false, leading: 0.62em, spacing: 0.62em, linebreaks: "simple")
      set align(left)
      lines.map(code-line).join()
    },
  )
  if printed { v(0.45em, weak: true) }
}

// Pictures

// Text in a figure falls back on the font around it.
#let drawing(path, ..options) = text(font: "DejaVu Sans", image(path, ..options))

// At the zoom that `zoom` gives for its own size, or as large as fits.
#let fitted(path, alt, zoom, tallest) = layout(room => {
  let own = measure(drawing(path))
  let zoom = calc.min(zoom(own), room.width / own.width, tallest / own.height)
  drawing(path, alt: alt, width: own.width * zoom)
})

// Figures are drawn with large text for phones, so they are reduced. They keep their place in the
// story, and a tall one is reduced further, since it leaves a gap when it starts a new page.
#let reduced(own) = calc.clamp(90mm / own.height, 0.7, 0.78)
#let picture(path, alt) = align(center, fitted(path, alt, reduced, 195mm))
#let cover-art(path, alt) = fitted(path, alt, _ => 1.15, 125mm)

#let illustration(path, alt, width) = context {
  let own = measure(drawing(path))
  let upright = own.width * (200mm / own.height)
  let width = if width == auto { calc.min(own.width * 0.75, upright) } else { width }
  let shown = box(layout(room => {
    let wanted = if type(width) == ratio { room.width * width } else { width.to-absolute() }
    drawing(path, alt: alt, width: calc.min(wanted, room.width))
  }))
  if alt == none { pdf.artifact(shown) } else { shown }
}

#let plate(body, caption) = {
  show figure: set block(breakable: true, spacing: 1.4em)
  show figure.caption: it => block(width: 92%, {
    set text(size: 10pt)
    set par(justify: false)
    align(left, it.body)
  })
  let body = block(sticky: caption != none, spacing: 0pt, width: 100%, body)
  figure(body, caption: caption, numbering: none, kind: image, gap: 0.7em)
}

// Tables. `extents` gives each column's longest word and its claim on any room left over.

#let sheet(cells, extents, heading: 0, repeat: true, elastic: false) = {
  set text(size: 10pt, hyphenate: false, number-width: "tabular")
  set par(justify: false)
  let padding = 0.55em
  let rows = calc.max(..cells.map(cell => cell.y + cell.rowspan))
  let cells = cells.map(((body, ..place)) => table.cell(body, ..place))
  let build(columns) = table(
    columns: columns,
    stroke: (_, y) => if y > 0 { (top: 0.3pt + luma(215)) },
    inset: (x: padding, y: 0.48em),
    ..if heading > 0 { (table.header(repeat: repeat, ..cells.filter(cell => cell.y < heading)),) },
    ..cells.filter(cell => cell.y >= heading),
    ..(0, heading, rows).map(y => table.hline(y: calc.min(y, rows), stroke: 0.7pt + ink)),
  )
  together(spacing: 1.3em, layout(room => {
    let natural = build(extents.len())
    if not elastic and measure(natural).width <= room.width { return align(center, natural) }
    let edges = 2.2 * padding.to-absolute()
    let least = extents.map(((word, _)) => measure(strong(word)).width + edges)
    let zoom = calc.min(1, room.width / least.sum())
    assert(zoom >= smallest, message: "a table has too many columns to be read on a page")
    set text(size: 1em * zoom)
    let share = (room.width - least.sum() * zoom) / extents.map(array.last).sum()
    build(least.zip(extents).map(((width, (_, claim))) => width * zoom + share * claim))
  }))
}

// Maths

#let stacked(above, below) = math.vec(delim: none, above, below)
#let boxed(body) = box(stroke: 0.5pt, inset: 3pt, baseline: 3pt, {
  math.equation(alt: "boxed", math.display(body))
})

#let displayed(body, alt: none) = block(width: 100%, spacing: gap, layout(room => {
  let formula = math.equation(block: true, alt: alt, body)
  let zoom = calc.min(1, room.width / calc.max(1pt, measure(formula).width))
  if zoom < 0.8 {
    // Only a formula in running text can break, which it does after an operator.
    let wrapped = par(justify: false, math.equation(alt: alt, math.display(body)))
    if measure(wrapped, width: room.width).height > 1.5 * measure(wrapped).height {
      return align(center, wrapped)
    }
  }
  assert(zoom >= smallest, message: "a formula is too long for one line")
  set text(size: 1em * zoom)
  formula
}))

#let aligned(display: false, ..rows) = {
  let rows = rows.pos()
  let ruled(edge, cells) = range(1, cells.len()).filter(i => edge(cells.at(i - 1), cells.at(i)))
  let point = $&$.body
  let paired = rows.any(row => row.any(cell => cell.joined))
  let entry((column, cell)) = {
    let body = if display { math.display(cell.body) } else { cell.body }
    // An equation's number, and each later pair of `aligned`, stands apart.
    let apart = cell.margin or (paired and column > 1 and not cell.joined)
    if apart and cell.body != [] { body = h(2em) + body }
    // A lone alignment point pushes what follows it to the left, and what precedes it to the right.
    if cell.joined { body = math.class("normal", box()) + body }
    if cell.align == left { point + body } else if cell.align == right { body + point } else { body }
  }
  math.mat(
    delim: none,
    row-gap: if display { 0.6em } else { 0.25em },
    column-gap: if paired { 0em } else { 0.9em },
    augment: (
      vline: ruled((a, b) => "right" in a.rules or "left" in b.rules, rows.first()),
      hline: ruled((a, b) => "bottom" in a.first().rules or "top" in b.first().rules, rows),
    ),
    ..rows.map(row => row.enumerate().map(entry)),
  )
}

// The book

#let cover(title, description, author, address, art) = {
  let band = place(top, rect(width: 100%, height: 14mm, fill: accent))
  set page(margin: (y: 34mm), header: none, footer: none, background: band)
  set par(justify: false, leading: 0.35em)
  set text(hyphenate: false)
  show std.title: set text(size: 42pt, weight: "semibold")
  v(8mm)
  std.title(title)
  block(above: 9mm, width: 88%, {
    text(size: 17pt, style: "italic", fill: grey, par(leading: 0.55em, description))
  })
  v(1fr)
  align(center, art)
  v(1fr)
  block(text(size: 15pt, author))
  if address != "" { block(text(size: 11pt, web(address, address))) }
}

#let running-head(title) = context {
  let next = query(heading.where(level: 1).after(here())).first(default: none)
  if next != none and next.location().page() == here().page() { return }
  let current = query(heading.where(level: 1).before(here())).last()
  set text(size: 9.5pt, fill: grey)
  let chapter = if current.body != [#title] { emph(current.body) }
  grid(columns: (auto, 1fr), gutter: 2em, align: (left, right), smallcaps(title), chapter)
}

#let contents() = {
  show heading: set text(size: 28pt, weight: "semibold")
  show heading: set block(inset: (top: 14mm), below: 9mm)
  set par(justify: false)
  // Typst's own entries put an invisible joiner before the page number, and PDF readers then find
  // it before that digit everywhere in the book.
  show outline.entry: entry => {
    let main = entry.level == 1
    let dots = if not main { text(fill: luma(150), repeat(gap: 0.35em)[.]) }
    set text(size: 9.5pt) if not main
    set text(weight: "semibold") if main
    block(
      above: if main { 1em } else { 0.52em },
      sticky: main,
      inset: (left: if main { 0em } else { 1.2em }),
      link(entry.element.location())[#entry.body() #box(width: 1fr, dots) #entry.page()],
    )
  }
  outline(depth: 2)
}

#let book(
  title: "",
  description: "",
  author: "",
  address: "",
  language: "en",
  region: none,
  art: none,
  body,
) = {
  set document(title: title, description: description, date: none)
  set document(author: author) if author != ""
  set text(font: serif, size: 11.5pt, fill: ink, lang: language, region: region)
  set par(justify: true, leading: 0.65em, spacing: gap)
  set page(
    paper: "a4",
    margin: (x: 29mm, top: 26mm, bottom: 24mm),
    numbering: "1",
    header: running-head(title),
    footer: context align(center, text(size: 10pt, fill: grey, counter(page).display())),
  )
  set list(indent: 0.6em, body-indent: 0.6em, marker: text(fill: accent)[•])
  set enum(indent: 0.4em, body-indent: 0.6em)
  set footnote.entry(separator: line(length: 25%, stroke: hairline))
  show math.equation: set text(font: ("New Computer Modern Math", "STIXGeneral"))
  cover(title, description, author, address, art)
  contents()
  body
}
