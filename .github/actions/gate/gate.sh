#!/usr/bin/env bash
# Puts `verdict` on PATH, and runs `verdict gate --github` on GATE_FILE with GATE_ARGS.
set -euo pipefail
# shellcheck source=.github/actions/gate/words.sh
source "$(dirname "$0")/words.sh"

words=(gate)
split_words "${GATE_ARGS:-}"
files=()
if [[ ${GATE_FILE-(install only)} == "(install only)" ]]; then
  ((${#words[@]} == 1)) || refuse "The input args needs the input file."
else
  while IFS= read -r file; do [[ -z $file ]] || files+=("$file"); done <<<"$GATE_FILE"
  ((${#files[@]} > 0)) || refuse "The input file is empty. To only install verdict, leave it out."
fi

verdict=$(bash "$(dirname "$0")/install.sh")
((${#files[@]} > 0)) || exit 0
[[ " ${words[*]} " == *" --github "* ]] || words+=(--github)
# Git Bash would rewrite an argument such as /api/v1 as a Windows path.
MSYS_NO_PATHCONV=1 MSYS2_ARG_CONV_EXCL='*' "$verdict" "${words[@]}" -- "${files[@]}"
