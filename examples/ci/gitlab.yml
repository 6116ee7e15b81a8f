# Fails a merge request that adds a finding, and shows it in the Code Quality widget.
# Copy into .gitlab-ci.yml, and set the CI/CD variable IDEMLINT_GIT_URL.
idemlint:
  image: golang:1.26
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0" # the merge base must be in the clone
  script:
    - tool=$(mktemp -d)
    - git clone --quiet --depth 1 "$IDEMLINT_GIT_URL" "$tool"
    - go build -C "$tool" -o idemlint ./cmd/idemlint
    - >-
      "$tool/idemlint" -format gitlab -new-from-rev "$CI_MERGE_REQUEST_DIFF_BASE_SHA" ./...
      > gl-code-quality-report.json
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
