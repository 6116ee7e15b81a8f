- id: idemlint
  name: idemlint
  description: Refuse a commit that could charge a customer twice.
  language: golang
  entry: idemlint
  args: [-new-from-rev, HEAD]
  # A guard or a unique index removed in one file breaks a handler in another.
  pass_filenames: false
  # pre-commit matches no pattern against a deleted file, such as a migration.
  always_run: true
