#!/usr/bin/env bash
# Checks the checkout, installs `verdict`, and writes the context and the rules to a folder outside the checkout.
set -euo pipefail
# shellcheck source=.github/actions/gate/words.sh
source "$(dirname "$0")/../gate/words.sh"

event() {
  jq --raw-output "$1" "$GITHUB_EVENT_PATH" | tr -d '\r'
}

head=$(event '.pull_request.head.sha // empty')
[[ -n $head ]] || refuse "This action reviews a pull request, so run it on pull_request and merge_group."
[[ $(git rev-parse --quiet --verify 'HEAD^2') == "$head" ]] ||
  refuse "HEAD is not the merge of the pull request, so HEAD^..HEAD is not its change. Check out with fetch-depth: 2, and with no ref."

# Two reviews with different options keep a cache each.
name=verdict-$(event .pull_request.number)-$(git hash-object --stdin <<<"$REVIEW_ARGS")
folder=$RUNNER_TEMP/$name
rm -rf "$folder"
mkdir "$folder"
event '.pull_request | .title, "", .body // empty' >"$folder/context.md"
# The rules are those of the base, so that a change cannot write its own.
rules=$(git cat-file --batch-check='%(objecttype) %(objectname)' --follow-symlinks <<<'HEAD^:REVIEW.md')
[[ $rules != "blob "* ]] || git cat-file blob "${rules#blob }" >"$folder/rules.md"

program=$(bash "$(dirname "$0")/../gate/install.sh")
printf '%s\n' "program=$program" "folder=$folder" "key=$name-" >>"$GITHUB_OUTPUT"
