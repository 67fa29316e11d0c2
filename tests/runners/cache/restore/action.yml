name: A stand-in for actions/cache/restore
description: Copies the latest folder of $STAND_IN_CACHE whose name starts with restore-keys.
inputs:
  path: { description: The folder }
  key: { description: No run has saved this key yet }
  restore-keys: { description: How the key starts }
runs:
  using: composite
  steps:
    - shell: bash
      env: { FOLDER: "${{ inputs.path }}", START: "${{ inputs.restore-keys }}" }
      run: latest=$(ls -dt "$STAND_IN_CACHE/$START"* 2>/dev/null | head -n 1 || true); [[ -z $latest ]] || cp -R "$latest" "$FOLDER"
