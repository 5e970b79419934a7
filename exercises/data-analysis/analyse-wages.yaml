title: Does a certificate go with higher pay?
topics: [data-analysis]
variables:
  n: between(120, 160)
  education: between(10, 18, size=n)
  experience: between(0, 30, size=n)
  # Those with more education are likelier to hold the certificate, so education confounds the raw gap.
  certificate: "['yes' if keen else 'no' for keen in education + between(-6, 6, size=n) > 14]"
  trend: |
    between(1.3, 1.7) + between(0.06, 0.09) * education + between(0.010, 0.020) * experience
    + lookup(certificate, ['yes'], [choice([between(0.00, 0.04), between(0.11, 0.20)])])
  wage: round(exp(normal(trend, between(0.18, 0.24), places=4)), 2)
  workers: dataset(wage, education, experience, certificate)
  alone: ols('log(wage) ~ certificate', workers)
  fit: ols('log(wage) ~ education + experience + certificate', workers)
  worker: "{'education': between(12, 16), 'experience': between(5, 25), 'certificate': 'yes'}"
  raw: alone.coefficients[1]
  beta: fit.coefficients
  percent: 100 * (exp(beta[3]) - 1)
  limits: fit.coefficient_interval(3)
  percent_limits: 100 * (exp(limits) - 1)
  on_log_scale: fit.prediction_interval(worker)
  interval: exp(on_log_scale)
  clear: limits[0] > 0
require:
  - abs(beta[3]) > 0.005 and min(abs(limits)) > 0.005 and limits[1] > 0 and raw > beta[3] + 0.05
files: {workers.csv: workers}
prompt: |
  A college advertises that holders of its certificate earn more. Each of the << n >> rows of `workers.csv` is a worker in a
  survey: the hourly `wage` in pounds, years of `education` and of `experience`, and whether they chose to take the
  `certificate`. The data are made up.

  Model the natural logarithm of `wage`, with "no" as the baseline. Where a part asks for several numbers, you
  may paste them as your software prints them, such as the output of `params` or `coef()`.
parts:
  raw:
    type: number
    ask: Regress log(`wage`) on `certificate` alone. What is the coefficient of the certificate?
    tolerance: 0.001
    mistakes:
      - {name: Logarithm to base 10, key: raw / log(10), feedback: Use the natural logarithm., credit: 0.5}
      - {name: The other baseline, key: -raw, feedback: That takes "yes" as the baseline., credit: 0.5}
  beta:
    type: vector
    ask: Now regress it on `education`, `experience` and `certificate`, and keep to this model. Give the coefficients.
    tolerance: 0.001
    partial: entries
    points: 2
    mistakes:
      - {name: Logarithm to base 10, key: beta / log(10), feedback: Use the natural logarithm., credit: 0.5}
  percent_limits:
    type: vector
    ask: |
      Give a 95% confidence interval for the percentage by which a holder's wage exceeds that of a worker with the same
      education and experience but no certificate. Convert each end exactly, not by the approximation for small changes.
    labels: [lower, upper]
    unit: '%'
    tolerance: 0.15
    points: 2
    mistakes:
      - name: The approximation
        key: 100 * limits
        feedback: A difference of $d$ in the logarithm is one of $100(e^d - 1)$ per cent, which is near $100d$ only when $d$ is small.
        credit: 0.5
      - name: Left on the log scale
        key: limits
        feedback: That is the interval for the coefficient. Turn each end $d$ into $100(e^d - 1)$.
        credit: 0.25
  interval:
    type: vector
    ask: |
      A holder has << worker.education >> years of education and << worker.experience >> of experience. Give a 95% prediction
      interval for this worker's hourly wage.
    unit: pounds
    labels: [lower, upper]
    tolerance: 0.05
    points: 2
    mistakes:
      - {name: Left on the log scale, key: on_log_scale, feedback: That is for log(wage). Take the exponential of each end., credit: 0.5}
      - name: The confidence interval
        key: exp(fit.confidence_interval(worker))
        feedback: That is for the median wage of all such workers. One worker's wage varies much more.
        credit: 0.25
  report:
    type: text
    ask: |
      Write four or five sentences for someone who is thinking of taking the certificate. Say how holders' wages compare with
      others', why the two models differ, and what this survey can and cannot show.
    answer: |
      Holders in the survey typically earn about << round(100 * (exp(raw) - 1)) >>% more than other workers. But they also tend
      to have more education, which goes with higher pay, so that figure credits the certificate with too much. Between workers
      with the same education and experience, the difference is << fixed(percent, 1) >>% (95% interval
      << fixed(percent_limits[0], 1) >>% to << fixed(percent_limits[1], 1) >>%), so
      << 'there is evidence that holders still earn more' if clear else 'there may be no difference at all, though a modest one cannot be ruled out' >>.
      Workers chose whether to take it, and may differ in other ways such as ambition, so the survey cannot show what taking it
      would do to your wage.
    rubric:
      size:
        text: |
          Gives the adjusted difference as a percentage with its interval, and says that it
          << 'is evidence of higher pay' if clear else 'is consistent with no difference, without proving it' >>
      confounding: {text: 'Explains the larger raw gap by holders having more education, which also goes with higher pay'}
      cause: {text: 'Claims no cause, because workers chose the certificate and may differ in ways that were not measured'}
solution: |
  The formulas are `np.log(wage) ~ certificate` and `np.log(wage) ~ education + experience + certificate` in statsmodels, and
  the same with `log` in R. Alone, the certificate has the coefficient << fixed(raw, 4) >>. With the other inputs:

  << summary(fit) >>

  Holders average << fixed(mean(subset(workers, certificate='yes').education), 1) >> years of education and the others
  << fixed(mean(subset(workers, certificate='no').education), 1) >>, so the first model credits the certificate with some of the
  pay that goes with education.

  The interval for the coefficient is $<< fixed(limits, 4) >>$. Turning each end $d$ into $100(e^d - 1)$ gives
  $<< fixed(percent_limits, 1) >>$ per cent, which << 'lies above' if clear else 'includes' >> 0.

  For the one worker, the prediction interval for log(wage) is $<< fixed(on_log_scale, 4) >>$. The exponential of each end gives
  £<< fixed(interval[0], 2) >> to £<< fixed(interval[1], 2) >>.
