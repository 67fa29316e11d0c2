name: The action's inputs and outputs
on: push
jobs:
  action:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: |
          echo '{"verdict": "PASS", "review": {"confidence": 0.9}}' > "a \$(touch ran).txt"
          echo '{"verdict": "PASS"' > cut.txt
      - id: passing
        uses: ./.github/actions/gate
        with:
          file: a $(touch ran).txt
          args: --require 'review.confidence >= 0.7' --output review.confidence --forbid-text "$(touch ran)"
      - id: cut
        uses: ./.github/actions/gate
        continue-on-error: true
        with:
          file: cut.txt
      - id: unnamed
        uses: ./.github/actions/gate
        continue-on-error: true
        with:
          file: ${{ steps.passing.outputs.cause }}
      - env:
          UNNAMED: ${{ steps.unnamed.outcome }}
          PASSING: ${{ steps.passing.outputs.verdict }} ${{ fromJSON(steps.passing.outputs.fields).review_confidence }}
          CUT: ${{ steps.cut.outcome }} ${{ steps.cut.outputs.verdict }} ${{ steps.cut.outputs.cause }}
        run: |
          test "$PASSING" = "WORK_VERIFIED 0.9"
          test "$CUT" = "failure INSUFFICIENT_EVIDENCE truncated"
          test "$UNNAMED" = failure
          test ! -e ran
          echo "The outputs are" right
