title: Which assumption fails, and what is lost?
topics: [inference]
variables:
  case: |
    choice([
      {'fails': 'linearity', 'text': 'The mean yield of a crop rises with fertiliser and then falls, but the model is a straight line in fertiliser.'},
      {'fails': 'linearity', 'text': 'The mean stopping distance of a car grows with the square of its speed, but the model is a straight line in speed.'},
      {'fails': 'independence', 'text': 'The rows are the daily sales of a shop, and a day with a positive error tends to be followed by another.'},
      {'fails': 'independence', 'text': 'The rows are pupils, and the errors of pupils who share a class tend to have the same sign.'},
      {'fails': 'variance', 'text': 'Spending is modelled from income, and the errors are far more widely spread for rich households than for poor ones.'},
      {'fails': 'variance', 'text': 'Half of the responses were measured on a precise balance and half on a much noisier one. Both are right on average.'},
      {'fails': 'normality', 'text': 'In a model of delivery times, the errors have mean zero and one finite variance, but are skewed to the right.'},
      {'fails': 'normality', 'text': 'In a model of clock readings, every error is equally likely to lie anywhere between -1 and 1 second.'},
      {'fails': 'rank', 'text': 'A model with an intercept has the temperature as an input twice, in Celsius and in Fahrenheit.'},
      {'fails': 'rank', 'text': 'The inputs are the hours worked on weekdays, the hours worked at the weekend, and the total of the two.'},
      {'fails': 'none', 'text': 'Two of the inputs, height and weight, have a correlation of 0.8.'},
      {'fails': 'none', 'text': 'One of the inputs, household income, is strongly skewed to the right.'},
    ])
  fails: case.fails
  true_count: between(1, 3)
  shown: '[*sample(range(6), true_count), *sample(range(6, 12), 4 - true_count)]'
prompt: |
  A linear model is fitted by ordinary least squares (OLS).

  > << case.text >>

  Take every classical assumption to hold unless this description contradicts it. An estimator is BLUE if it is the
  best linear unbiased estimator, and an MLE if it is the maximum likelihood estimator.
parts:
  assumption:
    type: choice
    ask: Which assumption does the description contradict?
    options:
      - text: The mean of $y$ has the form of the model.
        correct: fails == 'linearity'
        feedback: This fails when the model cannot follow the mean of the response, whatever its coefficients are.
      - text: The errors are independent.
        correct: fails == 'independence'
        feedback: This fails when the error of one row says something about that of another.
      - text: The errors have constant variance.
        correct: fails == 'variance'
        feedback: This fails when the errors are more widely spread in some rows than in others.
      - text: Each error is normally distributed.
        correct: fails == 'normality'
        feedback: This is about the shape of each error's distribution. Nothing is assumed about that of an input.
      - text: There is no perfect multicollinearity.
        correct: fails == 'rank'
        feedback: This fails only when a column of $X$ is an exact linear combination of others. Correlation is allowed.
      - text: No assumption is contradicted.
        correct: fails == 'none'
        feedback: Check the description against each assumption in turn. They concern the mean, the errors and the rank of $X$.
  guarantee:
    type: choice
    ask: What is the most that is guaranteed about OLS here?
    options:
      - text: It is BLUE, and it is the MLE.
        correct: fails == 'none'
        feedback: Both together take all the assumptions, normal errors among them.
      - text: It is BLUE, but it need not be the MLE.
        correct: fails == 'normality'
        feedback: That is so when the Gauss–Markov conditions hold but the errors are not normal.
      - text: It is unbiased, but it need not be BLUE.
        correct: fails in ['independence', 'variance']
        feedback: That is so when the errors have mean zero, but are correlated or unequal in variance.
      - text: It is unique, but its predictions can be biased.
        correct: fails == 'linearity'
        feedback: That is so when the errors do not have mean zero at every value of the inputs.
      - text: It has solutions, but no unique one.
        correct: fails == 'rank'
        feedback: That is so when the columns of $X$ are linearly dependent.
  statements:
    type: choice
    ask: Which are true of linear regression in general?
    multiple: true
    options:
      - {when: 0 in shown, correct: true, text: '"Best" in BLUE means having the least variance.'}
      - {when: 1 in shown, correct: true, text: A biased estimator can have less variance than OLS.}
      - {when: 2 in shown, correct: true, text: The $t$ tests are exact when all the assumptions hold.}
      - {when: 3 in shown, correct: true, text: '"Linear" in BLUE means linear in the responses $y_i$.'}
      - {when: 4 in shown, correct: true, text: OLS can be calculated even if the errors are correlated.}
      - {when: 5 in shown, correct: true, text: A histogram of $y$ can be skewed when the errors are normal.}
      - when: 6 in shown
        text: The Gauss–Markov theorem needs normal errors.
        feedback: Gauss–Markov uses only the means, variances and correlations of the errors, not their shape.
      - when: 7 in shown
        text: Each input must be normally distributed for the $t$ tests to hold.
        feedback: Nothing is assumed about how an input is distributed. A 0/1 dummy is a good input.
      - when: 8 in shown
        text: The inputs must be uncorrelated for OLS to be unbiased.
        feedback: Correlated inputs raise the standard errors, but cause no bias.
      - when: 9 in shown
        text: BLUE means that no estimator of any kind has less variance.
        feedback: The comparison is only with estimators that are both linear and unbiased.
      - when: 10 in shown
        text: An unbiased estimate equals the true coefficient in every sample.
        feedback: Unbiased means right on average over samples, not in each one.
      - when: 11 in shown
        text: A high $R^2$ shows that the assumptions hold.
        feedback: $R^2$ measures the size of the residuals, and says nothing about their pattern.
solution: |
  << 'The model cannot follow the mean of the response, so linearity fails. OLS still has one solution, but the errors do not average zero at every input, and its predictions are biased.' if fails == 'linearity' else
     'One error says something about another, so independence fails. The errors still have mean zero, so OLS is unbiased, but Gauss–Markov no longer says that it is best.' if fails == 'independence' else
     'The spread of the errors differs between rows, so constant variance fails. The errors still have mean zero, so OLS is unbiased, but giving less weight to the noisy rows would do better.' if fails == 'variance' else
     'The errors are not normal. Gauss–Markov does not need them to be, so OLS is still BLUE, but it need not be the MLE.' if fails == 'normality' else
     'One column of $X$ is an exact linear combination of others, which is perfect multicollinearity. The normal equations then have many solutions.' if fails == 'rank' else
     'No assumption fails. Inputs may be skewed or correlated, so long as none is an exact linear combination of others. OLS is both BLUE and the MLE.' >>

  In general, each step below adds to those before it:

  1. Independent columns of $X$ are all that is needed to calculate one solution. The inputs may be correlated, and
     neither they nor a histogram of $y$ need look normal.
  2. If the errors have mean zero at every input, OLS is unbiased: right on average over samples.
  3. If they are also uncorrelated, with constant variance, OLS is BLUE (Gauss–Markov). It has the least variance among
     unbiased estimators that are linear in $y$, though a biased one can have less.
  4. If they are also normal, OLS is the MLE, and the $t$ tests are exact.

  A high $R^2$ confirms none of these conditions.
