// The layout of sheets and solutions. Every font named here comes with Typst.

#let quiet = text.with(size: 9.5pt, fill: luma(80))
#let rule = 0.5pt + luma(150)
#let side = 20mm
#let room = (number: 16mm, vector: 19mm, expression: 19mm, matrix: 30mm, text: 38mm)

// A name stands in a box, so that one written from right to left does not reorder its neighbours.
#let dotted(facts) = facts.map(box).join(" · ")

// Typst reuses what it has laid out for earlier students only under the very same styles.
// So nothing of the student's is set as a style of the body: the header reads it from a state.
#let owner = state("owner")

#let head(student, id, named, after: "") = grid(
  columns: (1fr, auto),
  column-gutter: 1.5em,
  align: bottom,
  {
    student
    if not named { h(1.5em) + quiet("Name ") + box(width: 1fr, stroke: (bottom: rule)) }
  },
  quiet("sheet " + id + after),
)

#let page-number() = " · page " + str(here().page()) + " of " + str(counter(page).final().first())

#let running-head = context head(..owner.final(), after: page-number())

#let sheet(title, student, id, paper: "a4", named: true, body) = {
  { set document(title: title + ": " + student, date: none) }
  set text(font: "New Computer Modern", size: 10.5pt, lang: "en")
  set par(leading: 0.62em, spacing: 0.95em)
  set list(indent: 0.6em, spacing: 0.85em)
  set enum(indent: 0.6em, spacing: 0.85em)
  set math.mat(column-gap: 0.9em)
  set page(
    paper: (a4: "a4", letter: "us-letter").at(paper),
    margin: (x: side, top: 24mm, bottom: 20mm),
    header: running-head,
  )
  show heading.where(level: 1): set text(size: 18pt)
  show heading.where(level: 2): set text(size: 12.5pt)
  show heading.where(level: 2): set block(above: 2em, below: 0.9em)
  show heading.where(level: 3): set text(size: 10.5pt)
  show link: underline
  body
  owner.update((student, id, named))
}

#let shrunk(body, width) = {
  let needed = measure(body).width
  if needed > width { scale(width / needed * 100%, reflow: true, box(width: needed, body)) } else { body }
}

// What texts are made of

#let displayed(formula, breakable: true) = layout(space => {
  let line = $display(formula)$
  if measure(line).width <= space.width {
    math.equation(block: true, formula)
  } else if breakable {
    set par(leading: 1em)
    block(width: 100%, align(center, line))
  } else {
    shrunk(line, space.width)
  }
})

#let boxed(formula) = box(stroke: 0.5pt, inset: (x: 0.25em), outset: (y: 0.35em), formula)

#let code(body, block: false) = if type(body) != str { body } else if block {
  std.block(width: 100%, inset: 7pt, stroke: (left: rule), text(size: 0.93em, raw(body, block: true)))
} else { raw(body) }

#let plot(svg, alt) = align(center, image(bytes(svg), format: "svg", width: 92mm, alt: alt))

// At its own size, unless that is wider than the line or taller than half a page.
#let picture(svg, alt) = layout(space => {
  let drawn = image.with(bytes(svg), format: "svg", alt: alt)
  let size = measure(drawn())
  align(center, drawn(width: size.width * calc.min(1, space.width / size.width, 110mm / size.height)))
})

#let printout(lines) = layout(space => block(breakable: false, shrunk(raw(lines, block: true), space.width)))

#let data(rows, across: false, sides: right, narrow: false) = {
  let cells = table(
    columns: rows.first().len(),
    align: sides,
    inset: (x: 7pt, y: 4pt),
    stroke: (x, y) => if across and x == 0 { (right: rule) } else if not across and y == 0 { (bottom: rule) },
    ..if across {
      rows.map(row => (strong(row.first()), ..row.slice(1))).flatten()
    } else {
      (table.header(..rows.first().map(strong)), ..rows.slice(1).flatten())
    },
  )
  let placed(fitted) = block(width: 100%, breakable: rows.len() > 14, align(center, fitted))
  if narrow or rows.len() > 30 { return placed(cells) }
  // A table that is a little too wide is shrunk; one of long words wraps them instead.
  layout(space => placed(if measure(cells).width < 1.5 * space.width { shrunk(cells, space.width) } else { cells }))
}

// What sheets are made of

#let opening(course, title, facts, advice, instructions: none) = {
  if course != "" { block(below: 0.8em, quiet(course)) }
  heading(level: 1, title)
  block(quiet(dotted(facts)))
  if instructions != none { block(width: 100%, instructions) }
  if advice != "" { block(width: 100%, inset: 7pt, radius: 3pt, stroke: rule, text(size: 9.5pt, advice)) }
}

// A short prompt stays whole, and on the page of its first part.
#let problem(number, title, prompt, short: false) = {
  heading(level: 2, str(number) + ". " + title)
  block(width: 100%, breakable: not short, sticky: short, prompt)
}

#let files(words, names) = block(words + ": " + names.map(raw).join(", "))

// Sticky rows keep a part on one page, at less cost than measuring it.
#let part(label, worth, ask, instruction, type, options: (), short: false, key: none) = {
  let row = block.with(width: 100%, above: 0.75em, inset: (left: 2.6em))
  let letter(n) = if key == none { box(circle(radius: 0.36em, stroke: rule)) + h(0.5em) } + numbering("A.", n)
  let answer = if key != none { key } else if type in room {
    rect(width: 100%, height: room.at(type), radius: 3pt, stroke: rule)
  }
  let question = grid(columns: (2.6em, 1fr, auto), strong(label), ask, h(1em) + quiet(worth))
  block(above: 1.3em, below: 0pt, sticky: true, question)
  if options != () {
    let list = enum(numbering: letter, indent: 0pt, ..options)
    row(below: 0pt, sticky: true, breakable: not short, list)
  }
  row(below: if answer == none { 1.3em } else { 0pt }, sticky: answer != none, quiet(instruction))
  if answer != none { row(answer) }
}

#let solution(title, body) = block(width: 100%, above: 1.4em, inset: (left: 10pt, y: 3pt), stroke: (left: 2pt + luma(190)), {
  heading(level: 3, title)
  body
})

// A page for the back of a student's last sheet of paper.
#let spare(student, id, named) = page(header: head(student, id, named), quiet("Room for your working."))
