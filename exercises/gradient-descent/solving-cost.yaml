title: The cost of solving and of stepping
topics: [gradient-descent]
variables:
  rows: choice(['customers', 'images', 'documents', 'patients', 'sensor logs'])
  n: between(20, 90, step=10)
  p: between(400, 900, step=100)
  more_rows: between(2, 10)
  more_inputs: between(2, 6)
  form_now: between(2, 9)
  solve_now: between(0.1, 0.5)
  step_now: choice([0.01, 0.02, 0.04, 0.05])
  forming: form_now * more_rows * more_inputs**2
  solving: solve_now * more_inputs**3
  stepping: step_now * more_rows * more_inputs
  steps: floor((forming + solving) / stepping)
require:
  - more_rows != more_inputs
prompt: |
  A linear model is fitted to $n$ = << n >>,000 << rows >> with $p$ = << p >> inputs. On one computer,

  - forming $X^\top X$ takes << form_now >> seconds;
  - solving the normal equations, once they are formed, takes << solve_now >> seconds;
  - one step of full-batch gradient descent, worked out from $X$ and $y$, takes << step_now >> seconds.

  Next year there will be << n * more_rows >>,000 << rows >> and << p * more_inputs >> inputs. Take each time to be
  proportional to the leading term in its count of operations, by the usual methods for dense matrices. Ignore the
  intercept and the time to form $X^\top y$.
parts:
  forming:
    type: number
    ask: How long will it take to form $X^\top X$?
    unit: seconds
    mistakes:
      - name: Linear in p
        key: form_now * more_rows * more_inputs
        feedback: $X^\top X$ has an entry for every pair of inputs, so its size grows faster than $p$.
      - name: Square of n
        key: form_now * more_rows**2 * more_inputs
        feedback: That is the cost of $XX^\top$. The matrix $X^\top X$ is $p \times p$.
      - name: Left out n
        key: form_now * more_inputs**2
        feedback: Each entry is a sum over all the rows, so the number of rows matters too.
  solving:
    type: number
    ask: How long will it take to solve the equations, once they are formed?
    unit: seconds
    mistakes:
      - name: Cubic in n
        key: solve_now * more_rows**3
        feedback: There is one equation for each coefficient, however many rows there are.
      - name: Linear in p
        key: solve_now * more_inputs
        feedback: Elimination passes over the whole $p \times p$ matrix once for each unknown.
      - name: Square of p
        key: solve_now * more_inputs**2
        feedback: That is one pass over the matrix. Elimination makes a pass for each unknown.
  stepping:
    type: number
    ask: How long will one step of gradient descent take?
    unit: seconds
    mistakes:
      - name: Square of p
        key: stepping * more_inputs
        feedback: A step never forms $X^\top X$. It multiplies a vector by $X$, and the errors by $X^\top$.
      - name: Left out n
        key: step_now * more_inputs
        feedback: A full-batch step uses every row.
  steps:
    type: number
    ask: How many whole steps could then be finished in the time that it takes to form and solve the equations?
    mistakes:
      - name: Rounded up
        key: steps + 1
        feedback: The last of those steps would not be finished in time. Round down.
        credit: 0.5
      - name: Left out the forming
        key: floor(solving / stepping)
        feedback: The equations must be formed before they are solved, so add both times.
solution: |
  The rows grow by a factor of << more_rows >>, and the inputs by a factor of << more_inputs >>. The new times are
  in seconds.

  - $X^\top X$ has $p^2$ entries, each a sum over $n$ rows, so forming it costs $O(np^2)$:
    $<< form_now >> \times << more_rows >> \times << more_inputs >>^2 = << forming >>$.
  - Solving $p$ equations costs $O(p^3)$, whatever $n$ is:
    $<< solve_now >> \times << more_inputs >>^3 = << solving >>$.
  - A step multiplies one vector by $X$ and another by $X^\top$, which costs $O(np)$:
    $<< step_now >> \times << more_rows >> \times << more_inputs >> = << stepping >>$.

  The direct method costs $O(np^2 + p^3)$ in all, and

  $$\frac{<< forming >> + << solving >>}{<< stepping >>} << about((forming + solving) / stepping, 2) >>,$$

  so << steps >> whole steps fit into its time. Gradient descent is the quicker method if it needs no more than that.
