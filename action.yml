name: ivarfit
description: Say which types a pull request makes larger, in one comment that is kept up to date
inputs:
  arguments:
    description: More options for `ivarfit diff`, such as --fail-on never. Most belong in .ivarfit.yml
    default: ""
  working-directory:
    description: The project's folder within the checkout
    default: .
  comment:
    description: "Whether to comment on the pull request. It needs `pull-requests: write`"
    default: "true"
  sarif:
    description: "Whether to upload the findings to code scanning. It needs `security-events: write`, and in a private repository `actions: read`"
    default: "false"
  token:
    description: The token for the comment
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    - id: build
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action/cache-key" >>"$GITHUB_OUTPUT"'
    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/ivarfit
        key: ${{ steps.build.outputs.key }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/ivarfit" --version
        mkdir -p "$RUNNER_TEMP/ivarfit"
        cp "$GITHUB_ACTION_PATH/build/bin/ivarfit" "$RUNNER_TEMP/ivarfit/"
    # Saved at once, so that a gate that fails does not cost the next run a build.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/ivarfit
        key: ${{ steps.build.outputs.key }}
    - id: compare
      if: github.event_name == 'pull_request'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGUMENTS: ${{ inputs.arguments }}
        COMMENT: ${{ inputs.comment }}
        SARIF: ${{ inputs.sarif }}
        BASE_SHA: ${{ github.event.pull_request.base.sha }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        GH_TOKEN: ${{ inputs.token }}
      run: PATH="$RUNNER_TEMP/ivarfit:$PATH" "$GITHUB_ACTION_PATH/packaging/action/compare"
    - if: ${{ !cancelled() && steps.compare.outputs.sarif != '' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.compare.outputs.sarif }}
        category: ivarfit${{ steps.compare.outputs.folder }}
