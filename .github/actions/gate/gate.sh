#!/usr/bin/env bash
# Puts `verdict` on PATH, and runs `verdict gate --github` on GATE_FILE with GATE_ARGS.
set -euo pipefail

refuse() {
  echo "::error::$1"
  exit 2
}

# Splits $1 into `words`. Quotes group within a line, and nothing else is special, not even a backslash.
split_words() {
  local rest=$1 word piece=$'^([^[:space:]\'"]+)|^\'([^\'\n]*)\'|^"([^"\n]*)"'
  while rest=${rest#"${rest%%[![:space:]]*}"} && [[ -n $rest ]]; do
    word=
    while [[ $rest == [![:space:]]* ]]; do
      [[ $rest =~ $piece ]] || refuse "The input args has a quote that does not close on its line."
      word+=${BASH_REMATCH[1]:-}${BASH_REMATCH[2]:-}${BASH_REMATCH[3]:-}
      rest=${rest:${#BASH_REMATCH[0]}}
    done
    words+=("$word")
  done
}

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
