# Fails a pull request that adds a finding, and annotates the line.
# Copy to .github/workflows/, and set the repository variable IDEMLINT_GIT_URL.
name: idemlint
on: pull_request

permissions:
  contents: read

jobs:
  idemlint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the merge base must be in the clone
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Get idemlint
        env:
          IDEMLINT_GIT_URL: ${{ vars.IDEMLINT_GIT_URL }}
        run: git clone --quiet --depth 1 "$IDEMLINT_GIT_URL" .idemlint-action
      - uses: ./.idemlint-action
        with:
          new-from-rev: origin/${{ github.base_ref }}
          audit: "true"
