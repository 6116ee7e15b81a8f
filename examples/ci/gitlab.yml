# Fails a merge request that adds a finding, and shows it in the Code Quality widget.
# Copy into .gitlab-ci.yml, and set the CI/CD variable IDEMLINT_GIT_URL.
idemlint:
  image: golang:1
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    # The widget compares a merge request's report with the default branch's.
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    GIT_DEPTH: "0" # the merge base must be in the clone
    GOTOOLCHAIN: auto # go.mod may ask for a later Go than the image has
  script:
    - tool=$(mktemp -d)
    - git clone --quiet --depth 1 "$IDEMLINT_GIT_URL" "$tool"
    # The module's toolchain builds idemlint, which reads only code that its own Go release knows.
    - GOTOOLCHAIN="$(go env GOVERSION)+auto" go build -C "$tool" -o idemlint ./cmd/idemlint
    # The report lists old findings too, or the widget would show them as fixed.
    - |
      "$tool/idemlint" -format gitlab ./... > gl-code-quality-report.json || [ $? -eq 1 ]
    - |
      if [ -n "$CI_MERGE_REQUEST_DIFF_BASE_SHA" ]; then
        "$tool/idemlint" -new-from-rev "$CI_MERGE_REQUEST_DIFF_BASE_SHA" ./...
      fi
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
