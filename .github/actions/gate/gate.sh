#!/usr/bin/env bash
# Runs `verdict gate --github` on GATE_FILE with GATE_ARGS.
set -euo pipefail

scratch=$(mktemp -d "${RUNNER_TEMP:-/tmp}/verdict.XXXXXX")
trap 'rm -rf "$scratch"' EXIT

# xargs knows quotes but is no shell. The first word keeps its output from being one empty word.
if ! printf '%s\n' "gate ${GATE_ARGS:-}" | xargs printf '%s\0' >"$scratch/words"; then
  echo "::error::The input args has a quote that does not close on its line."
  exit 2
fi
words=()
while IFS= read -r -d '' word; do words+=("$word"); done <"$scratch/words"
[[ " ${words[*]} " == *" --github "* ]] || words+=(--github)

files=()
while IFS= read -r file; do [[ -z $file ]] || files+=("$file"); done <<<"${GATE_FILE:-}"
if ((${#files[@]} == 0)); then
  echo "::error::The input file is empty."
  exit 2
fi

verdict=$(bash "$(dirname "$0")/install.sh" "$scratch")
"$verdict" "${words[@]}" -- "${files[@]}"
