name: idemlint
description: Fail a change that could charge a customer twice. Needs Go on the PATH.
branding:
  icon: repeat
  color: green

inputs:
  working-directory:
    description: The module's folder. The other paths are relative to it.
    default: .
  packages:
    description: Package patterns, separated by spaces.
    default: ./...
  new-from-rev:
    description: >-
      Fail only on findings that the merge base with this revision does not have.
      Needs "fetch-depth: 0" on the checkout.
    default: ""
  baseline:
    description: Fail only on findings that this baseline file does not record.
    default: ""
  fail-on:
    description: The lowest level that fails the step (error, warning or note).
    default: note
  config:
    description: A configuration file to use instead of the nearest .idemlint.yml.
    default: ""
  tags:
    description: Build tags, separated by commas.
    default: ""
  sarif-file:
    description: Also write every finding, old or new, to this SARIF file.
    default: ""
  audit:
    description: With "true", add the payment audit to the job's summary.
    default: "false"

runs:
  using: composite
  steps:
    # idemlint reads only code that its own Go release knows, so the module's toolchain builds it.
    - name: Build idemlint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GOTOOLCHAIN: auto
      run: |
        versions=$(go env GOVERSION)
        if [ ! -f "$(go env GOMOD)" ]; then
          versions+=$'\n'$(find . -name go.mod -not -path '*/testdata/*' -exec sh -c 'go -C "${1%/*}" env GOVERSION' _ {} \;)
        fi
        newest=$(grep -Eo '^go[0-9][0-9a-z.]*' <<< "$versions" | sort -V | tail -n 1)
        # With +auto, a toolchain that is too old for idemlint itself gives way to a later one.
        GOTOOLCHAIN="$newest+auto" GOWORK=off GOFLAGS=-buildvcs=false \
          go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/idemlint-bin/" ./cmd/idemlint

    # Inputs go through the environment, so that the shell never reads them as code.
    - name: Run idemlint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GOTOOLCHAIN: auto
        PACKAGES: ${{ inputs.packages }}
        NEW_FROM_REV: ${{ inputs.new-from-rev }}
        BASELINE: ${{ inputs.baseline }}
        FAIL_ON: ${{ inputs.fail-on }}
        CONFIG: ${{ inputs.config }}
        TAGS: ${{ inputs.tags }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        AUDIT: ${{ inputs.audit }}
      run: |
        read -ra packages <<< "${PACKAGES//$'\n'/ }"
        lint() {
          "$RUNNER_TEMP/idemlint-bin/idemlint" "$@" ${CONFIG:+"-config=$CONFIG"} "-tags=$TAGS" "${packages[@]}"
        }

        status=0
        lint -format=github "-fail-on=$FAIL_ON" \
          ${NEW_FROM_REV:+"-new-from-rev=$NEW_FROM_REV"} ${BASELINE:+"-baseline=$BASELINE"} || status=$?
        # An incomplete SARIF file would close the alerts that it missed.
        if [ "$status" -gt 1 ]; then
          exit "$status"
        fi
        if [ -n "$SARIF_FILE" ]; then
          lint -format=code-scanning > "$SARIF_FILE" || [ $? -eq 1 ]
        fi
        if [ "$AUDIT" = true ]; then
          lint audit -format=markdown >> "$GITHUB_STEP_SUMMARY"
        fi
        exit "$status"
