// Typst reuses the layout of a paragraph only if it came from the same place in the source.
// All that `eval` makes comes from the one place below, wherever it stands on a student's sheet.

#import "sheet.typ"

// A letter that no font has is drawn as a box, but the main font's bold has no box.
// The rule for that slows the layout, so only a source with such letters gets it.
#let foreign = regex("[\\p{L}--[\\p{Latin}\\p{Common}\\p{Greek}]]+")

#let document(source) = {
  let body = eval(source, mode: "markup", scope: dictionary(sheet))
  if not source.contains(foreign) { return body }
  show foreign: set text(weight: "regular", style: "normal")
  body
}
