#!/usr/bin/env bash
# Prints the path of a `verdict`: the one on PATH, else this action's own release, else a build of its checkout.
# What it fetches or builds goes into the folder $1.
set -euo pipefail
folder=$1

if command -v verdict; then exit; fi

case "$(uname -s)-$(uname -m)" in
  Linux-x86_64 | Linux-aarch64) target=$(uname -m)-unknown-linux-gnu ;;
  Darwin-arm64) target=aarch64-apple-darwin ;;
  Darwin-x86_64) target=x86_64-apple-darwin ;;
  MINGW*-x86_64 | MSYS*-x86_64) target=x86_64-pc-windows-msvc ;;
  *) target= ;;
esac
archive=verdict-$target.tar.gz

download() {
  curl --fail --silent --show-error --location --retry 2 --max-time 120 --output "$folder/$1" \
    "${GITHUB_SERVER_URL:-}/$GATE_REPOSITORY/releases/download/$GATE_REF/$1"
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

if [[ -n $target && -n ${GATE_REPOSITORY:-} && -n ${GATE_REF:-} ]] && download "$archive.sha256" && download "$archive"; then
  # A build would hide that something has changed the release.
  if [[ $(sha256 <"$folder/$archive") != "$(cut -d ' ' -f 1 "$folder/$archive.sha256")" ]]; then
    echo "::error::$archive does not match its checksum." >&2
    exit 2
  fi
  (cd "$folder" && tar -xzf "$archive")
  echo "$folder/verdict-$target/verdict"
else
  echo "There is no release binary for this ref and system, so verdict is built from source." >&2
  # From its own folder, as the repository under review may have a toolchain file and Cargo settings of its own.
  (cd "$(dirname "$0")/../../.." && cargo install --quiet --locked --path . --root "$folder" --target-dir "$folder/target" >&2)
  echo "$folder/bin/verdict"
fi
