#!/usr/bin/env bash
# Shared by the scripts of both actions.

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
