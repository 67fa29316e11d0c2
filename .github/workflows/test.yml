name: Test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install a bash newer than 3.2
        if: runner.os == 'macOS'
        run: brew install bash
      - run: cargo test --locked
      # On Windows the tests that need a shell are skipped, so this stands in for them.
      - name: Start the binary
        shell: bash
        run: .github/scripts/smoke "target/debug/verdict${{ runner.os == 'Windows' && '.exe' || '' }}"
