title: Predict sales from two budgets
topics: [prediction]
variables:
  b0: between(2, 9, step=0.5)
  b_tv: between(0.02, 0.08)
  b_radio: between(0.11, 0.29)
  tv: between(60, 300, step=20)
  radio: between(10, 50, step=5)
  from_tv: b_tv * tv
  from_radio: b_radio * radio
  sales: b0 + from_tv + from_radio
prompt: |
  A firm models its sales in a region from what it spends there on advertising:

  $$\widehat{\text{Sales}} = << b0 >> + << b_tv >>\,\text{TV} + << b_radio >>\,\text{Radio}$$

  Both budgets are in thousands of pounds, and sales are in thousands of units.
parts:
  sales:
    type: number
    ask: Predict sales in a region with £<< tv >>,000 for TV and £<< radio >>,000 for radio.
    unit: thousand units
    mistakes:
      - name: Left out the intercept
        key: from_tv + from_radio
        feedback: This leaves out the intercept, which is part of every prediction.
      - name: Swapped the budgets
        key: b0 + b_tv * radio + b_radio * tv
        feedback: The budgets are swapped. Each one goes with its own coefficient.
      - name: Budgets in pounds
        key: b0 + 1000 * (from_tv + from_radio)
        feedback: The model takes budgets in thousands of pounds, so TV is << tv >>, not << tv >>,000.
      - name: Sales in units, not thousands
        key: 1000 * sales
        feedback: That is the right number of units, but the question asks for thousands of units.
        credit: 0.5
solution: |
  In the model's units the budgets are $\text{TV} = << tv >>$ and $\text{Radio} = << radio >>$, so

  $$\widehat{\text{Sales}} = << b0 >> + << b_tv >> \times << tv >> + << b_radio >> \times << radio >>
  = << b0 >> + << from_tv >> + << from_radio >> = << sales >>.$$

  That is << sales >> thousand units, or << 1000 * sales >> units.
