# Lints this repository. It needs the build in golangci/custom-gcl; .ci/run makes it.
version: "2"

linters:
  default: standard
  enable:
    - idemlint
  disable:
    # .ci/run runs go vet itself.
    - govet
  settings:
    custom:
      idemlint:
        type: module
        description: Finds code that charges customers twice.

issues:
  max-same-issues: 0
  max-issues-per-linter: 0
