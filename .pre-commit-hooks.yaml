- id: verdict
  name: verdict
  description: Have an AI agent review the change
  language: rust
  # A first push has a branch and no range. Only git's own call sets GIT_INDEX_FILE: in a run by hand, as under
  # --all-files, an empty change means that nothing was reviewed, so it is not allowed.
  # The framework's range for a push has other people's work after a merge or a rebase, so the base is found as in the recipe.
  entry: |
    sh -c '
    case " $* " in
      *" --allow-read"* | *" --cache"*) ;;
      *) set -- --cache "$(git rev-parse --git-common-dir)/verdict" "$@" ;;
    esac
    if [ -n "$PRE_COMMIT_LOCAL_BRANCH" ]; then
      new=${PRE_COMMIT_TO_REF:-$PRE_COMMIT_LOCAL_BRANCH} base=
      for pushed in $(git rev-parse --remotes $PRE_COMMIT_FROM_REF | xargs git merge-base --all "$new" 2>/dev/null); do
        base=${base:-$pushed}
        tree=$(git merge-tree --write-tree "$base" "$pushed" 2>/dev/null | head -n 1)
        [ -z "$tree" ] || [ "$base" = "$pushed" ] || base=$(git commit-tree -p "$base" -p "$pushed" -m base "$tree")
      done
      set -- --diff "${base:-$(git hash-object -t tree /dev/null)}..$new" --allow-insufficient=no-input "$@"
    elif [ -n "$PRE_COMMIT_FROM_REF" ]; then
      set -- --diff "$PRE_COMMIT_FROM_REF...$PRE_COMMIT_TO_REF" --allow-insufficient=no-input "$@"
    elif git rev-parse -q --verify MERGE_HEAD >/dev/null && base=$(git rev-parse -q --verify AUTO_MERGE); then
      set -- --diff "$base..$(git write-tree)" --allow-insufficient=no-input "$@"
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
