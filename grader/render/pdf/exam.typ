// The layout of an exam. It follows sheet.typ, and uses its functions.

#let ink = 0.8pt + black
#let pitch = 7mm
// The reader looks for stray marks this far round a circle's centre, and for a box's edge nearly as far.
#let clear = 4.6mm

// Typst reports the place of a link in the PDF itself, so that what is recorded is what is printed.
#let spot(name, body) = link("betahat:" + name, body)

// Text near a box. Its place is recorded, so that the reader can tell it from an answer in the wrong place.
#let noted(label, key, body) = {
  show underline: it => it.body
  spot("printed:" + label + ":" + str(key), body)
}
// The same in one piece, whose recorded foot is that of its lowest letter.
#let printed(label, key, body) = noted(label, key, box(text(bottom-edge: "bounds", body)))

#let bubble(name, radius) = spot(name, box(circle(radius: radius, stroke: ink)))
#let frame(name, width, height) = spot(name, box(rect(width: width, height: height, stroke: ink)))

#let exam(title, student, id, paper, body) = sheet(title, student, id, paper: paper, {
  set page(
    margin: (x: 20mm, y: 28mm),
    header-ascent: 11mm,
    header: pad(x: 7mm, grid(
      columns: (1fr, auto),
      column-gutter: 1.5em,
      align: bottom,
      student,
      quiet(context "sheet " + id + page-number()),
    )),
  )
  body
  // The next copy must start on fresh paper.
  pagebreak(to: "odd", weak: true)
})

#let id-grid(rows, radius) = grid(
  columns: (11mm,) + (pitch,) * 10,
  rows: (5mm,) + (pitch,) * rows,
  align: (x, y) => (if x == 0 { left } else { center }) + if y == 0 { top } else { horizon },
  [], ..range(10).map(digit => text(size: 9.5pt, str(digit))),
  ..range(rows).map(row => (
    rect(width: pitch, height: pitch, stroke: rule),
    ..range(10).map(digit => bubble("digit:id" + str(row + 1), radius)),
  )).flatten(),
)

#let identity(rows, radius) = block(above: 6mm, below: 6mm, breakable: false, grid(
  columns: if rows > 0 { (1fr, auto) } else { 1fr },
  column-gutter: 8mm,
  {
    block(below: clear, strong("Your name and student id"))
    block(below: clear, frame("writing:name", 100%, if rows > 0 { 22mm } else { 14mm }))
    if rows > 0 {
      text(size: 9.5pt)[
        Also write the *digits of your id* down the squares of the grid, one in each row from the top, and fill in
        each digit's circle. Leave out any letters, and leave spare rows empty.
      ]
    }
  },
  ..if rows > 0 { (id-grid(rows, radius),) },
))

#let asked(label, worth, ask, directions, answer) = {
  let question = grid(
    columns: (2.6em, 1fr, auto),
    noted(label, "number", strong(label)), noted(label, "ask", ask), h(1em) + noted(label, "worth", quiet(worth)),
  )
  block(above: 1.3em, below: 0pt, sticky: true, question)
  block(above: 0.75em, below: 0pt, sticky: true, inset: (left: 2.6em), printed(label, "directions", quiet(directions)))
  block(width: 100%, above: clear, below: clear, inset: (left: 2.6em), breakable: false, answer)
}

#let options(kind, label, radius, texts) = grid(
  columns: (radius + clear + 1mm, 1.6em, 1fr),
  row-gutter: pitch - 2 * radius + 0.6mm,
  ..texts.enumerate(start: 1).map(((n, words)) => (
    bubble(kind + ":" + label, radius),
    pad(top: 1mm, printed(label, "letter" + str(n), numbering("A.", n))),
    pad(top: 1mm, printed(label, n, words)),
  )).flatten(),
)

#let writing(label, width, height, working) = {
  v(working)
  align(right, box(width: width, {
    place(left + horizon, dx: -2.6em - 3mm, box(width: 2.6em, align(right, printed(label, "label", quiet(label)))))
    frame("writing:" + label, 100%, height)
  }))
}
