title: A residual by hand
topics: [simple-regression]
variables:                      # worked out in order, exactly
  b0: between(1, 9)
  b1: between(-3, 3, step=0.5, avoid=[0])
  x: between(2, 9)
  y: between(1, 30)
  fitted: b0 + b1 * x
  residual: y - fitted
require:                        # drawn again until these hold
  - residual != 0
prompt: |
  A fitted line is $\hat y = << b0 >> + << b1 >>x$. One observation has $x = << x >>$ and $y = << y >>$.
parts:                          # a part's key is the variable of its name, unless it has a `key`
  fitted:
    type: number
    ask: What is its fitted value?
  residual:
    type: number
    ask: What is its residual?
    mistakes:
      - key: fitted - y
        feedback: A residual is the observed value minus the fitted one.
solution: |
  The fitted value is $<< b0 >> + << b1 >> \times << x >> = << fitted >>$,
  so the residual is $<< y >> - << fitted >> = << residual >>$.
