name: verdict gate
description: Decide pass or fail from an AI agent's output, and fail the step unless it passes. Leaves verdict on PATH.
inputs:
  file:
    description: The agent's output. Several files go one to a line. Leave it out to only install verdict.
    # Not empty, so that an expression that gives nothing is an error and not a step that passes.
    default: (install only)
  args:
    description: More options for `verdict gate`. Quotes group words; nothing is expanded or run.
    default: ""
  token:
    description: A token that can read the releases of this action's repository, if that is private
    default: ""
outputs:
  verdict:
    description: WORK_VERIFIED, HOLLOW_SUCCESS or INSUFFICIENT_EVIDENCE
    value: ${{ steps.gate.outputs.verdict }}
  cause:
    description: Why there was no usable answer, or empty
    value: ${{ steps.gate.outputs.cause }}
  fields:
    description: A JSON object with those two and every `--output` field
    value: ${{ toJSON(steps.gate.outputs) }}
runs:
  using: composite
  steps:
    - id: gate
      shell: bash
      env:
        GATE_FILE: ${{ inputs.file }}
        GATE_ARGS: ${{ inputs.args }}
        GATE_REPOSITORY: ${{ github.action_repository }}
        GATE_TOKEN: ${{ inputs.token }}
      run: bash "$GITHUB_ACTION_PATH/gate.sh"
