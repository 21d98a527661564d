// How notes look on the page. handout.py and document.py call these functions.

#let accent = rgb("#0a4f8a")
#let muted = rgb("#565f6e")
#let asked = counter("question")

#let pages(title, fonts, body) = {
  set document(title: title, date: none)
  set text(font: fonts, size: 10pt, lang: "en")
  set par(justify: true, leading: 0.6em, spacing: 1.05em)
  set page(paper: "a4", margin: (x: 2.4cm, top: 1.9cm, bottom: 2.2cm), footer: context {
    set text(size: 8.5pt, fill: muted)
    let titles = query(heading.where(level: 1)).filter(each => {
      each.location().page() <= here().page()
    })
    if titles.len() > 0 [#titles.last().body #h(1fr) #counter(page).display()]
  })
  show heading: set text(fill: accent, hyphenate: false)
  show heading: set par(justify: false)
  show heading.where(level: 1): set text(size: 22pt)
  show heading.where(level: 2): set text(size: 12pt)
  show heading.where(level: 2): set block(above: 1.4em, below: 0.75em)
  show math.equation.where(block: false): box
  body
}

#let lecture(title, summary, above, fonts, body) = {
  pagebreak(weak: true)
  counter(figure.where(kind: image)).update(0)
  asked.update(0)
  set text(font: fonts)
  text(size: 9pt, fill: muted, above)
  block(above: 0.9em, heading(level: 1, title))
  block(above: 0.9em, par(justify: false, text(size: 11.5pt, style: "italic", summary)))
  line(length: 100%, stroke: 0.6pt + accent)
  set heading(offset: 1)
  body
}

#let small-print(body) = block(above: 0.8em, text(size: 8.5pt, fill: muted, body))

#let cover(title, author, description) = {
  set par(justify: false)
  v(2.5cm)
  block(text(size: 26pt, weight: "bold", fill: accent, title))
  block(text(size: 13pt, [Lecture notes] + if author != "" [ · #author]))
  block(above: 1.5em, text(fill: muted, description))
  line(length: 100%, stroke: 0.6pt + accent)
  v(0.8cm)
  block(text(size: 14pt, weight: "bold", fill: accent)[Contents])
  show outline.entry: set block(above: 1.1em)
  outline(title: none, depth: 1)
}

// The words of some content, for a reader who cannot see the picture that they describe.
#let words-of(it) = {
  if it.has("text") { it.text }
  else if it.has("children") { it.children.map(words-of).join() }
  else if it.has("body") { words-of(it.body) }
  else if it.has("base") { words-of(it.base) }
  else if it.has("child") { words-of(it.child) }
  else { " " }
}

#let drawn(picture, words) = image(bytes(picture.svg), format: "svg", alt: words-of(words))

#let beside(columns, ..cells) = {
  set par(justify: false)
  grid(columns: columns, gutter: 1.4em, ..cells)
}

#let illustration(picture, caption) = {
  show figure: it => {
    let words = text(size: 9pt)[*Figure #it.counter.display().* #caption]
    block(above: 1.2em, below: 1.4em, breakable: false, width: 100%, {
      if picture.narrow { beside((auto, 1fr), align: left + horizon, it.body, words) } else {
        it.body
        block(above: 0.7em, inset: (x: 1cm), align(left, words))
      }
    })
  }
  figure(drawn(picture, caption), caption: caption, kind: image)
}

#let rows(columns, ..cells) = align(center, block(above: 1.2em, below: 1.4em, {
  set text(size: 9pt)
  let cells = cells.pos()
  table(
    columns: columns, inset: (x: 0.8em, y: 0.38em), stroke: none,
    table.header(..cells.slice(0, columns), table.hline(stroke: 0.5pt)),
    ..cells.slice(columns),
  )
}))

#let closing(title) = heading(depth: 1, title)

// The terms, questions and answers share a page, unless they would take most of one.
#let review(body) = layout(page => {
  let long = measure(body, width: page.width).height > 0.6 * page.height
  block(breakable: long, width: 100%, inset: (top: 0.5em), body)
})

#let glossary(..rows) = {
  closing[Terms]
  set text(size: 9pt)
  set par(justify: false)
  table(
    columns: (auto, 1fr), inset: (left: 0pt, right: 1.2em, y: 0.42em),
    stroke: (_, y) => if y > 0 { (top: 0.3pt + luma(200)) },
    ..rows.pos().map(((term, meaning)) => (strong(term), meaning)).flatten(),
  )
}

#let question(picture, body) = block(breakable: false, width: 100%, {
  asked.step()
  let words = context enum(start: asked.get().first(), body)
  if picture == none { words } else {
    let small = scale(85%, reflow: true, drawn(picture, body))
    if picture.narrow { beside((1fr, auto), words, small) } else { words + align(center, small) }
  }
})

#let answers(..each) = block(breakable: false, above: 1.4em, {
  closing[Answers]
  set text(size: 9pt)
  enum(tight: false, ..each)
})
