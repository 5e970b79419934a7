title: Say what a coefficient means
topics: [prediction]
variables:
  setting: |
    choice([
      {'cases': 'used cars', 'y': 'Price', 'what': 'the sale price', 'unit': 'pounds', 'inputs': [
        {'name': 'Age', 'measure': 'the age of the car in years', 'step': 'years', 'sign': -1},
        {'name': 'Warranty', 'measure': 'the months of warranty left', 'step': 'months', 'sign': 1}]},
      {'cases': 'days at a zoo', 'y': 'Attendance', 'what': 'the size of the crowd', 'unit': 'visitors', 'inputs': [
        {'name': 'Rain', 'measure': 'the rainfall in millimetres', 'step': 'millimetres', 'sign': -1},
        {'name': 'Sun', 'measure': 'the hours of sunshine', 'step': 'hours', 'sign': 1}]},
      {'cases': 'dairy cows', 'y': 'Yield', 'what': 'the milk given in a year', 'unit': 'litres', 'inputs': [
        {'name': 'Illness', 'measure': 'the weeks of illness in the year', 'step': 'weeks', 'sign': -1},
        {'name': 'Feed', 'measure': 'the daily grain in kilograms', 'step': 'kilograms', 'sign': 1}]},
      {'cases': 'flats', 'y': 'Rent', 'what': 'the yearly rent', 'unit': 'euros', 'inputs': [
        {'name': 'Distance', 'measure': 'the distance from the centre in kilometres', 'step': 'kilometres', 'sign': -1},
        {'name': 'Floor', 'measure': 'the number of storeys above the street', 'step': 'storeys', 'sign': 1}]},
    ])
  inputs: shuffle(setting.inputs)
  b0: between(6, 14, step=0.5)
  b: between(0.11, 0.49, size=2) * inputs.sign
  j: between(0, 1)
  moved: inputs[j]
  held: inputs[1 - j]
  gap: between(2, 6)
  effect: 1000 * b[j]
  difference: gap * effect
  sound: choice(['held', 'left out', 'intercept', 'additive'])
  unsound: sample(['not held', 'cause', 'percent', 'exact', 'direction'], 3)
require:
  - abs(b[0]) != abs(b[1])
prompt: |
  Records of << setting.cases >> give the least-squares fit

  $$\widehat{\text{<< setting.y >>}} = << b0 >> + << b[0] >>\,\text{<< inputs[0].name >>}
  + << b[1] >>\,\text{<< inputs[1].name >>}.$$

  << setting.y >> is << setting.what >>, in **thousands** of << setting.unit >>. << inputs[0].name >> is
  << inputs[0].measure >>, and << inputs[1].name >> is << inputs[1].measure >>.
parts:
  effect:
    type: number
    ask: |
      By how many << setting.unit >> does the prediction change when << moved.name >> rises by 1 and << held.name >>
      stays the same? A fall is negative.
    unit: << setting.unit >>
    mistakes:
      - name: Left in thousands
        key: b[j]
        feedback: That is the change in thousands of << setting.unit >>. The question asks for << setting.unit >>.
        credit: 0.25
      - name: Read as a percentage
        key: 100 * b[j]
        feedback: A coefficient is not a percentage. It is in the units of << setting.y >>, which are thousands.
      - name: Added the intercept
        key: 1000 * (b0 + b[j])
        feedback: The intercept is in the prediction both before and after, so it drops out of the change.
      - name: The other coefficient
        key: 1000 * b[1 - j]
        feedback: That belongs to << held.name >>, which stays the same here.
  difference:
    type: number
    ask: |
      Two << setting.cases >> have the same value of << held.name >>, but << moved.name >> is << gap >> << moved.step >>
      greater for the first. What is the first prediction minus the second?
    unit: << setting.unit >>
    mistakes:
      - name: Left in thousands
        key: gap * b[j]
        feedback: That is the difference in thousands of << setting.unit >>. The question asks for << setting.unit >>.
        credit: 0.25
      - name: Added the intercept
        key: 1000 * b0 + difference
        feedback: Both predictions hold the intercept, so it cancels when you subtract.
  reading:
    type: choice
    ask: Which statement about this fit is sound?
    options:
      - text: |
          At a fixed value of << held.name >>, greater << moved.name >> goes with
          << 'higher' if b[j] > 0 else 'lower' >> << setting.y >> on average.
        correct: true
        when: sound == 'held'
      - text: The coefficient of << moved.name >> could change if << held.name >> were left out.
        correct: true
        when: sound == 'left out'
      - text: The intercept is the predicted << setting.y >> when both of the inputs are 0.
        correct: true
        when: sound == 'intercept'
      - text: One more unit of << moved.name >> moves the prediction equally far at every value of << held.name >>.
        correct: true
        when: sound == 'additive'
      - text: The coefficient of << moved.name >> gives the change in the prediction even if << held.name >> changes too.
        when: "'not held' in unsound"
        feedback: A coefficient describes a change in one input while the others are held fixed.
      - text: The fit proves that a change in << moved.name >> causes a change in << setting.y >>.
        when: "'cause' in unsound"
        feedback: A fit to records shows what goes with what. Something that was not recorded could drive both.
      - text: Each extra unit of << moved.name >> changes the predicted << setting.y >> by the same percentage.
        when: "'percent' in unsound"
        feedback: Each unit adds the same amount, which is a different percentage of each prediction.
      - text: Any two << setting.cases >> with the same inputs must have the same << setting.y >>.
        when: "'exact' in unsound"
        feedback: They have the same prediction. The observed values scatter round it.
      - text: |
          At a fixed value of << held.name >>, greater << moved.name >> goes with
          << 'lower' if b[j] > 0 else 'higher' >> << setting.y >> on average.
        when: "'direction' in unsound"
        feedback: Look at the sign of the coefficient of << moved.name >>.
solution: |
  When << moved.name >> rises by 1 and << held.name >> stays the same, only one term changes, and it changes by its
  coefficient, $<< b[j] >>$. That is in thousands, so the change is $<< b[j] >> \times 1000 = << effect >>$
  << setting.unit >>.

  A gap of << gap >> << moved.step >> is << gap >> such steps: $<< gap >> \times << effect >> = << difference >>$
  << setting.unit >>.

  << {'held': 'The sign of a coefficient says which way the response goes, on average, with the other input fixed.',
      'left out': 'A coefficient holds the other input fixed. Without that input in the model it can be different.',
      'intercept': 'With both inputs at 0, the intercept is all that is left of the prediction.',
      'additive': 'The model has no product term, so the effect of one input does not depend on the other.'}[sound] >>
  A coefficient is an amount, not a percentage, and it describes an average association, not a cause.
