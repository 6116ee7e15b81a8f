# Fails on findings that the baseline does not record, and sends all findings to code scanning.
# Copy to .github/workflows/, and set the repository variable IDEMLINT_GIT_URL.
name: idemlint
on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read
  security-events: write

jobs:
  idemlint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Get idemlint
        env:
          IDEMLINT_GIT_URL: ${{ vars.IDEMLINT_GIT_URL }}
        run: git clone --quiet --depth 1 "$IDEMLINT_GIT_URL" .idemlint-action
      - uses: ./.idemlint-action
        with:
          baseline: .idemlint-baseline.json
          sarif-file: idemlint.sarif
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('idemlint.sarif') != '' }}
        with:
          sarif_file: idemlint.sarif
          category: idemlint
