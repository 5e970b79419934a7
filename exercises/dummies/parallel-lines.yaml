title: Three groups, three lines
topics: [dummies]
variables:
  setting: |
    choice([
      {'y': 'Rent', 'unit': 'pounds a month', 'x': 'Area', 'x_unit': 'square metres', 'row': 'flat',
       'factor': 'district', 'levels': ['Harbour', 'Market', 'Parkside']},
      {'y': 'Yield', 'unit': 'kg', 'x': 'Rain', 'x_unit': 'cm', 'row': 'field',
       'factor': 'soil', 'levels': ['Clay', 'Loam', 'Sand']},
      {'y': 'Cost', 'unit': 'pounds', 'x': 'Distance', 'x_unit': 'km', 'row': 'house move',
       'factor': 'firm', 'levels': ['Atlas', 'Beacon', 'Comet']},
    ])
  names: shuffle(setting.levels)
  b0: between(250, 450, step=10)
  shifts: '[0, *sample([-150, -120, -90, -60, -30, 40, 70, 100, 130, 160], 2)]'
  slope: between(2, 6)
  x: between(25, 75, step=5)
  # The group to predict for; the other one with a dummy; the one to find in the plot.
  asked: between(1, 2)
  other: 3 - asked
  sought: between(0, 2)
  prediction: b0 + shifts[asked] + slope * x
  gap: shifts[asked] - shifts[other]
  heights: sorted(shifts, reverse=true)
  position: index(heights, shifts[sought]) + 1
verify:
  - prediction == design(dummies([names[asked]], names[1:]), [x])[0] @ [b0, shifts[1], shifts[2], slope]
prompt: |
  A model for a << setting.row >> has the << setting.factor >> as an input, with << names[0] >> as its baseline and 0/1
  dummies for << names[1:] >>:

  $$\begin{aligned} \widehat{\text{<< setting.y >>}} &= << b0 >> + << slope >>\,\text{<< setting.x >>} \\
  &\quad {} << '+' if shifts[1] > 0 else '-' >> << abs(shifts[1]) >>\,\text{<< names[1] >>}
  << '+' if shifts[2] > 0 else '-' >> << abs(shifts[2]) >>\,\text{<< names[2] >>} \end{aligned}$$

  << setting.y >> is in << setting.unit >>, and << setting.x >> is in << setting.x_unit >>. The plot shows the model's
  line for each << setting.factor >>.

  << plot(lines=[line(b0 + height, slope, f'Line {i}') for i, height in enumerate(heights, 1)], x_range=[20, 80],
          x_label=f'{setting.x} ({setting.x_unit})', y_label=f'{setting.y} ({setting.unit})',
          alt='Three rising straight lines. Line 1 is the highest, line 2 is in the middle and line 3 is the lowest.') >>
parts:
  prediction:
    type: number
    ask: What does the model predict when the << setting.factor >> is << names[asked] >> and << setting.x >> is << x >>?
    unit: << setting.unit >>
    mistakes:
      - name: Used both dummies
        key: prediction + shifts[other]
        feedback: A << setting.row >> has one << setting.factor >>, so at most one dummy is 1.
      - name: Used neither dummy
        key: b0 + slope * x
        feedback: That is the prediction for the baseline, << names[0] >>.
      - name: Used the wrong dummy
        key: b0 + shifts[other] + slope * x
        feedback: That is the prediction for << names[other] >>.
      - name: Left out the numeric input
        key: b0 + shifts[asked]
        feedback: The term in << setting.x >> is missing.
      - name: Left out the intercept
        key: prediction - b0
        feedback: The intercept is part of the prediction for every group, not only the baseline.
  own-line:
    type: vector
    ask: Give the intercept and the slope of the line for << names[other] >>.
    key: '[b0 + shifts[other], slope]'
    labels: [intercept, slope]
    mistakes:
      - name: Added the dummy to the slope
        key: '[b0, slope + shifts[other]]'
        feedback: The dummy is not multiplied by << setting.x >>, so it moves the line without tilting it.
      - name: Added the dummy to both
        key: '[b0 + shifts[other], slope + shifts[other]]'
        feedback: The dummy is not multiplied by << setting.x >>, so it leaves the slope alone.
      - name: Dummy's coefficient as the intercept
        key: '[shifts[other], slope]'
        feedback: The dummy's coefficient is the distance from the baseline's line. Add it to the baseline's intercept.
  gap:
    type: number
    ask: At equal << setting.x >>, what is the prediction for << names[asked] >> minus that for << names[other] >>?
    unit: << setting.unit >>
    mistakes:
      - name: Compared with the baseline
        key: shifts[asked]
        feedback: That compares << names[asked] >> with the baseline, << names[0] >>.
      - name: Added the coefficients
        key: sum(shifts)
        feedback: Both coefficients are measured from the baseline, so the gap is their difference.
  which:
    type: choice
    ask: Which line in the plot is that of << names[sought] >>?
    shuffle: false
    options:
      - {text: Line 1, correct: position == 1, feedback: The highest line has the largest intercept.}
      - {text: Line 2, correct: position == 2, feedback: The middle line has the middle one of the three intercepts.}
      - {text: Line 3, correct: position == 3, feedback: The lowest line has the smallest intercept.}
solution: |
  For << names[asked] >>, its own dummy is 1 and the other is 0, so the prediction is

  $$<< b0 >> + << slope >> \times << x >> + << shifts[asked] >> = << prediction >>.$$

  A dummy adds a constant, so the lines are parallel, each with slope << slope >>. Their intercepts are

  - << names[0] >>: $<< b0 >>$
  - << names[1] >>: $<< b0 >> + << shifts[1] >> = << b0 + shifts[1] >>$
  - << names[2] >>: $<< b0 >> + << shifts[2] >> = << b0 + shifts[2] >>$

  At any << setting.x >>, << names[asked] >> minus << names[other] >> is
  $<< shifts[asked] >> - << shifts[other] >> = << gap >>$.

  << names[sought] >> has the << ['largest', 'middle', 'smallest'][position - 1] >> intercept, so it is line << position >>.
