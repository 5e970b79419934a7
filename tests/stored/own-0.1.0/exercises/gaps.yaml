title: Rows with empty cells
data: {cars: cars.csv}
variables:
  rows: sample(cars, 4)
  picked: sample(sqrt(range(2, 22)), 2)
prompt: |
  << table(['speed', 'distance'], rows.speed, rows.distance) >>

  The file has << len(cars) >> rows. You drew $<< picked >>$.
parts:
  mean: {type: number, ask: Give the mean speed of the file., key: mean(cars.speed), places: 2}
  product: {type: number, ask: Multiply your numbers., key: 'picked[0] * picked[1]', places: 2}
