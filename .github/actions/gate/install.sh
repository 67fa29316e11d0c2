#!/usr/bin/env bash
# Prints the path of a `verdict` of this action's version, and leaves it on PATH for later steps.
# That is the one on PATH, else the release binary, else a build of this checkout.
set -euo pipefail

refuse() {
  echo "::error::$1" >&2
  exit 2
}

checkout=$(cd "$(dirname "$0")/../../.." && pwd)
grep -qs '^name = "verdictctl"' "$checkout/Cargo.toml" ||
  refuse "The action needs the rest of its repository. Name that repository in uses:, and do not copy the action out of it."
# The ref would do only for a tag, and actions are often pinned by commit.
version=$(sed -n '/^version = /{s/.*"\(.*\)".*/\1/p;q;}' "$checkout/Cargo.toml")
token=${GATE_TOKEN:-}
unset GATE_TOKEN

if [[ $(verdict --version 2>/dev/null </dev/null) == "verdict $version" ]]; then
  command -v verdict
  exit
fi

case "$(uname -s)-$(uname -m)" in
  Linux-x86_64 | Linux-aarch64) target=$(uname -m)-unknown-linux-gnu ;;
  Darwin-arm64) target=aarch64-apple-darwin ;;
  Darwin-x86_64) target=x86_64-apple-darwin ;;
  MINGW*-x86_64 | MSYS*-x86_64) target=x86_64-pc-windows-msvc ;;
  *) target= ;;
esac
archive=verdict-$target.tar.gz
folder=$(mktemp -d "${RUNNER_TEMP:-/tmp}/verdict.XXXXXX")

fetch() {
  curl --fail --silent --show-error --location --retry 2 --max-time 120 "$@"
}

# The token goes through standard input, where no other process can read it.
fetch_from_api() {
  echo "Authorization: Bearer $token" | fetch --header @- "${@:2}" "${GITHUB_API_URL:-}/repos/$GATE_REPOSITORY/releases/$1"
}

# A private repository gives its files only by number. In each file's entry, its URL comes before its name.
asset_number() {
  fetch_from_api "tags/v$version" | tr ',{' '\n' | awk -F '"' -v name="$1" '
    $2 == "url" && sub(/.*\/releases\/assets\//, "", $4) { number = $4 }
    $2 == "name" && $4 == name && !found { print number; found = 1 }
    END { exit !found }'
}

download() {
  local number
  if [[ -n $token ]]; then
    number=$(asset_number "$1") && fetch_from_api "assets/$number" --header 'Accept: application/octet-stream'
  else
    fetch "${GITHUB_SERVER_URL:-}/$GATE_REPOSITORY/releases/download/v$version/$1"
  fi >"$folder/$1"
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

if [[ -n $target && -n ${GATE_REPOSITORY:-} ]] && download "$archive.sha256" && download "$archive"; then
  # A build would hide that something has changed the release.
  [[ $(sha256 <"$folder/$archive") == "$(cut -d ' ' -f 1 "$folder/$archive.sha256")" ]] ||
    refuse "$archive does not match its checksum."
  (cd "$folder" && tar -xzf "$archive")
  installed=$folder/verdict-$target
elif command -v cargo >/dev/null; then
  echo "There is no release binary of v$version for this system, so verdict is built from source." >&2
  # From its own folder, as the repository under review may have a toolchain file and Cargo settings of its own.
  (cd "$checkout" && cargo install --quiet --locked --path . --root "$folder" --target-dir "$folder/target" >&2) ||
    refuse "verdict did not build. Install a current Rust before this step, or pin the action to a published release."
  installed=$folder/bin
else
  refuse "No release binary of verdict v$version could be downloaded, and there is no cargo to build one. Pin the action \
to a published release, set the input token if its repository is private, or install Rust before this step."
fi
[[ -z ${GITHUB_PATH:-} ]] || echo "$installed" >>"$GITHUB_PATH"
echo "$installed/verdict"
