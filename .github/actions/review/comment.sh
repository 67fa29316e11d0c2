#!/usr/bin/env bash
# Posts the review on the pull request, in place of the last one.
set -euo pipefail

mark='<!-- verdict -->'
issues=repos/$GITHUB_REPOSITORY/issues
number=$(jq --raw-output .pull_request.number "$GITHUB_EVENT_PATH" | tr -d '\r')
comment=$(mktemp "$RUNNER_TEMP/comment.XXXXXX")
{
  echo "$mark"
  if [[ -n $REVIEW_FOLDER && -s $REVIEW_FOLDER/review.md ]]; then
    cat "$REVIEW_FOLDER/review.md"
  else
    echo "The review did not run. The job's log says why."
  fi
} >"$comment"

# Anyone can copy the mark. The job's own token is a bot's, which has no user to ask for.
if login=$(gh api user --jq .login 2>/dev/null); then is_ours=".user.login == \"$login\""; else is_ours='.user.type == "Bot"'; fi
id=$(gh api --paginate "$issues/$number/comments" --jq ".[] | select($is_ours and (.body | startswith(\"$mark\"))) | .id" | tail -n 1)
if [[ -n $id ]]; then
  gh api --silent --method PATCH "$issues/comments/$id" --field "body=@$comment"
else
  gh api --silent "$issues/$number/comments" --field "body=@$comment"
fi
