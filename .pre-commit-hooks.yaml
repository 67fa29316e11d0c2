- id: verdict
  name: verdict
  description: Have an AI agent review the change
  language: rust
  # A first push has a branch and no range. Only git's own call sets GIT_INDEX_FILE: in a run by hand, as under
  # --all-files, an empty change means that nothing was reviewed, so it is not allowed.
  entry: |
    sh -c '
    if [ -n "$PRE_COMMIT_FROM_REF" ]; then
      set -- --diff "$PRE_COMMIT_FROM_REF...$PRE_COMMIT_TO_REF" --allow-insufficient=no-input "$@"
    elif [ -n "$PRE_COMMIT_LOCAL_BRANCH" ]; then
      set -- --diff "$(git hash-object -t tree /dev/null)..$PRE_COMMIT_LOCAL_BRANCH" --allow-insufficient=no-input "$@"
    elif [ -n "$GIT_INDEX_FILE" ]; then
      set -- --staged --allow-insufficient=no-input "$@"
    else
      set -- --staged "$@"
    fi
    exec verdict ask "$@"' verdict
  args: [--agent, claude, --timeout, 10m]
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
  # The framework would call the hook once for each batch of files, and not at all for a change that only deletes.
  pass_filenames: false
  always_run: true
  # A pass may have advisory findings.
  verbose: true
