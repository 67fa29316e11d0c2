name: A stand-in for actions/cache/save
description: Copies the folder into $STAND_IN_CACHE. Like the real action, it never overwrites a key.
inputs:
  path: { description: The folder }
  key: { description: Its name there }
runs:
  using: composite
  steps:
    - shell: bash
      env: { FOLDER: "${{ inputs.path }}", KEY: "${{ inputs.key }}" }
      run: '[[ -e $STAND_IN_CACHE/$KEY || ! -d $FOLDER ]] || cp -R "$FOLDER" "$STAND_IN_CACHE/$KEY"'
