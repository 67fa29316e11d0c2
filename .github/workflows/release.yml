name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  package:
    strategy:
      matrix:
        # Each is built on its own kind of machine, so that the package script can run it.
        include:
          - { target: x86_64-unknown-linux-gnu, system: ubuntu-latest }
          - { target: aarch64-unknown-linux-gnu, system: ubuntu-24.04-arm }
          - { target: aarch64-apple-darwin, system: macos-latest }
          - { target: x86_64-apple-darwin, system: macos-15-intel }
          - { target: x86_64-pc-windows-msvc, system: windows-latest }
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the tag is the package's version
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: test "$TARGET" = "$(rustc --print host-tuple)"
      - run: cargo install --locked cargo-3pl
      - run: pipx install maturin
      - run: .github/scripts/package "$TARGET"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist
  release:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
      id-token: write
      attestations: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      # GitHub refuses to attest in most private repositories.
      - uses: actions/attest-build-provenance@v3
        if: ${{ !github.event.repository.private }}
        with:
          subject-path: dist/*
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dist/*
