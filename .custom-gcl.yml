# "golangci-lint custom" reads this file and builds ./custom-gcl.
version: v2.15.0
plugins:
  - module: github.com/idemlint/idemlint
    import: github.com/idemlint/idemlint/golangci
    # The path of your clone of idemlint.
    path: .
