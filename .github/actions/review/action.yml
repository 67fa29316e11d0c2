name: verdict review
description: Have an AI agent review a pull request, fail the step unless it passes, and keep one comment up to date.
inputs:
  args:
    description: Options for `verdict ask`, such as `--agent claude`. Quotes group words; nothing is expanded or run.
    required: true
  token:
    description: The token that writes the comment. Name your own if this action's repository is private, to read its release.
    default: ${{ github.token }}
outputs:
  verdict:
    description: WORK_VERIFIED, HOLLOW_SUCCESS or INSUFFICIENT_EVIDENCE; empty in a merge queue
    value: ${{ steps.review.outputs.verdict }}
  cause:
    description: Why there was no usable answer, or empty
    value: ${{ steps.review.outputs.cause }}
runs:
  using: composite
  # A required check must report in a merge queue too. Each pull request there has passed already, so no step runs.
  steps:
    - id: prepare
      if: github.event_name != 'merge_group'
      shell: bash
      env:
        REVIEW_ARGS: ${{ inputs.args }}
        GATE_REPOSITORY: ${{ github.action_repository }}
        GATE_TOKEN: ${{ inputs.token != github.token && inputs.token || '' }}
      run: bash "$GITHUB_ACTION_PATH/prepare.sh"
    # actions/cache itself saves nothing after a failure, and never overwrites a key.
    - if: steps.prepare.outcome == 'success'
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.prepare.outputs.folder }}/cache
        key: ${{ steps.prepare.outputs.key }}${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: ${{ steps.prepare.outputs.key }}
    - id: review
      if: steps.prepare.outcome == 'success'
      shell: bash
      env:
        REVIEW_ARGS: ${{ inputs.args }}
        REVIEW_FOLDER: ${{ steps.prepare.outputs.folder }}
        REVIEW_PROGRAM: ${{ steps.prepare.outputs.program }}
      run: bash "$GITHUB_ACTION_PATH/review.sh"
    - if: always() && steps.prepare.outcome == 'success'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.prepare.outputs.folder }}/cache
        key: ${{ steps.prepare.outputs.key }}${{ github.run_id }}-${{ github.run_attempt }}
    - if: ${{ !cancelled() && github.event.pull_request }}
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        REVIEW_FOLDER: ${{ steps.prepare.outputs.folder }}
      run: bash "$GITHUB_ACTION_PATH/comment.sh" || echo "::warning::The comment could not be written. The step's summary has the review."
