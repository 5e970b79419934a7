title: Sums
variables:
  n: between(100, 999)
  product: 7007 * n
prompt: Let n be << n >>.
parts:
  product: {type: number, ask: Multiply n by seven thousand and seven.}
  sign:
    type: choice
    ask: What is its sign?
    shuffle: false
    options: [{text: Positive, correct: true}, {text: Negative, feedback: Two positives make a positive.}]
solution: The secret method gives << product >>.
