name: verdict gate
description: Decide pass or fail from an AI agent's output, and fail the step unless it passes
inputs:
  file:
    description: The agent's output. Several files go one to a line.
    required: true
  args:
    description: More options for `verdict gate`. Quotes group words; nothing is expanded or run.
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
        GATE_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/gate.sh"
