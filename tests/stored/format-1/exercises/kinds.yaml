title: Every kind of stored value
symbols: [t]
variables:
  whole: between(10, 99)
  decimal: between(0.1, 0.9)
  row: "choice([{'animal': 'cats', 'legs': 4}, {'animal': 'birds', 'legs': 2}])"
  term: choice([sqrt(2) * t, t**2])
prompt: Take << whole >>, << decimal >>, some << row.animal >> and $<< term >>$.
parts:
  sum: {type: number, ask: Add the numbers., key: whole + decimal, places: 1, unit: kg}
  pair: {type: vector, ask: Give both., key: [whole, row.legs], labels: [first, legs]}
  twice: {type: expression, ask: Double the term., key: 2 * term}
  legs:
    type: choice
    ask: How many legs?
    options: [{text: two, correct: row.legs == 2}, {text: four, correct: row.legs == 4}, six]
