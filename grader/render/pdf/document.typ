// Typst reuses the layout of a paragraph only if it came from the same place in the source.
// All that `eval` makes comes from the one place below, wherever it stands on a student's sheet.

#import "sheet.typ"

#let document(source) = eval(source, mode: "markup", scope: dictionary(sheet))
