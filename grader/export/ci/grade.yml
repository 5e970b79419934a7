# The grade of record. It belongs in the course's private repository, with the Actions secret BETAHAT_SECRET.
name: @title

on: [push, workflow_dispatch]

permissions:
  contents: read

env:
  ASSIGNMENT: @assignment
  SUBMISSIONS: @submissions
  RESULTS: @results

jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          # Students' repositories may be submodules. Private ones need a token that can read them and this one.
          submodules: true
          token: ${{ secrets.SUBMISSIONS_TOKEN || github.token }}
      - uses: actions/setup-python@v6
        with:
          python-version: @python
      - name: Install betahat
        env:
          WHEEL: @wheel
        run: python -m pip install --quiet "$WHEEL"
      - name: Grade
        shell: bash
        env:
          BETAHAT_SECRET: ${{ secrets.BETAHAT_SECRET }}
        run: |
          set -o pipefail
          # What students typed stays out of the log, where the runner would obey it, and is indented to stay text.
          betahat grade "$ASSIGNMENT" "$SUBMISSIONS" --out "$RESULTS" | sed 's/^/    /' >> "$GITHUB_STEP_SUMMARY"
      - name: Keep the report, the grades, the feedback and junit.xml
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: results
          path: ${{ env.RESULTS }}
          if-no-files-found: ignore
