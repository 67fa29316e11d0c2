#!/usr/bin/env bash
# Runs `verdict ask` with REVIEW_ARGS on the pull request, and on what `prepare.sh` wrote.
set -euo pipefail
# shellcheck source=.github/actions/gate/words.sh
source "$(dirname "$0")/../gate/words.sh"

words=()
split_words "$REVIEW_ARGS"
given=" ${words[*]:-} "
own=(--diff 'HEAD^..HEAD' --context "$REVIEW_FOLDER/context.md" --summary "$REVIEW_FOLDER/review.md")
[[ $given == *" --github "* ]] || own+=(--github)
# A reply that rests on other files cannot be kept.
[[ $given == *" --allow-read"* ]] || own+=(--cache "$REVIEW_FOLDER/cache")
! grep -qs '[^[:space:]]' "$REVIEW_FOLDER/rules.md" || own+=(--task-file "$REVIEW_FOLDER/rules.md")
# Git Bash would rewrite an argument such as /api/ as a Windows path.
MSYS_NO_PATHCONV=1 MSYS2_ARG_CONV_EXCL='*' exec "$REVIEW_PROGRAM" ask "${own[@]}" ${words[@]+"${words[@]}"}
