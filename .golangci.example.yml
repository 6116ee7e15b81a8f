# For a golangci-lint that was built with the idemlint plugin: see docs/drivers.md.
version: "2"

linters:
  # Remove this line to keep golangci-lint's standard linters as well.
  default: none
  enable:
    - idemlint
  settings:
    custom:
      idemlint:
        type: module
        description: Finds code that charges customers twice.
        # The keys of .idemlint.yml, laid over that file: see docs/configuration.md.
        settings:
          strict: false

# By default golangci-lint shows three findings with the same message, fifty
# for each linter and one for each line.
issues:
  max-same-issues: 0
  max-issues-per-linter: 0
  uniq-by-line: false
