# Shows how your answers will be read, and runs the public tests. It has no keys, and gives no grade.
name: precheck

on: [push, workflow_dispatch]

permissions:
  contents: read

concurrency:
  group: precheck-${{ github.ref }}
  cancel-in-progress: true

jobs:
  precheck:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: @python
      - name: Install betahat
        env:
          WHEEL: @wheel
        run: python -m pip install --quiet "$WHEEL"
      - name: Read the answers and run the public tests
        shell: bash
        run: |
          set -o pipefail
          # Indented, so that the summary shows it as plain text.
          betahat precheck --strict 2>&1 | sed 's/^/    /' | tee -a "$GITHUB_STEP_SUMMARY"
