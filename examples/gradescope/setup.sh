#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image. A toolchain that is too old would
# cost students their marks, so it is replaced here, or else the build fails.
set -euo pipefail
umask 022 # submissions run as another user, who needs the toolchains
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

# Ubuntu 22.04 has Node 12, Go 1.18 and Rust 1.75, so these come from their makers.
node_archive=https://nodejs.org/dist/v22.14.0/node-v22.14.0-linux-x64.tar.gz
node_sha256=9d942932535988091034dc94cc5f42b6dc8784d6366df3a36c4c9ccb3996f0c2
go_archive=https://go.dev/dl/go1.26.0.linux-amd64.tar.gz
go_sha256=aac1b08a0fb0c4e0a7c1555beb7b59180b05dfc5a3d62e40e9de90cd42f88235
rust_archive=https://static.rust-lang.org/dist/rust-1.95.0-x86_64-unknown-linux-gnu.tar.xz
rust_sha256=2e0338f18ecbaa4a0f631b9e80e8b8e26bb6fe77dd5454fba8a70cf96c1e84a1

fail() {
  echo "setup.sh: $*" >&2
  exit 1
}

apt_install() { DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"; }

# unpack NAME URL SHA256
unpack() {
  local archive=$toolchains/$1.archive
  apt_install curl ca-certificates xz-utils
  mkdir -p "$toolchains/$1"
  curl --fail --silent --show-error --location --retry 3 "$2" >"$archive"
  sha256sum --check --status <<<"$3  $archive" || fail "$2 does not have the checksum $3."
  tar -xf "$archive" --no-same-owner --strip-components=1 -C "$toolchains/$1"
  rm "$archive"
  hash -r
}

install_rust() {
  unpack rust-installer "$rust_archive" "$rust_sha256"
  bash "$toolchains/rust-installer/install.sh" --prefix="$toolchains/rust" --disable-ldconfig \
    --components=rustc,cargo,rust-std-x86_64-unknown-linux-gnu
  rm -r "$toolchains/rust-installer"
  hash -r
}

# The first version number that a command prints, or nothing.
version() { "$@" 2>&1 | grep -oE '[0-9]+(\.[0-9]+)+|^javac [0-9]+' | grep -oE '[0-9.]+' | sed -n 1p || true; }

# has LEAST COMMAND...
has() { printf '%s\n' "$1" "$(version "${@:2}")" | sort --version-sort --check=quiet; }

# need LEAST COMMAND...
need() {
  local found
  found=$(version "${@:2}")
  has "$@" || fail "$2 must be version $1 or later, and this image has ${found:-none}."
}

install_language() {
  case $1 in
  python) apt_install python3; need 3.10 python3 --version ;;
  javascript) has 20 node --version || unpack node "$node_archive" "$node_sha256"; need 20 node --version ;;
  typescript) install_language javascript; has 5 tsc --version || npm install --global typescript@5; need 5 tsc --version ;;
  go) has 1.26 go version || unpack go "$go_archive" "$go_sha256"; need 1.26 go version ;;
  c) apt_install gcc libc6-dev; need 11 cc --version ;;
  cpp) apt_install g++; need 11 c++ --version ;;
  java) has 21 javac -version || apt_install openjdk-21-jdk-headless; need 21 javac -version ;;
  rust) apt_install gcc libc6-dev; has 1.95 rustc --version || install_rust; need 1.95 rustc --version; need 1.95 cargo --version ;;
  *) fail "settings.sh names the unknown language '$1'. Put its Ubuntu package in packages instead." ;;
  esac
}

# The starter must build and answer, as the user that submissions will run as. It also shows up a bad flag, rule or case.
try_language() (
  folder=$(mktemp -d)
  trap 'rm -rf "$folder"' EXIT
  chmod o+x "$folder"
  mkdir "$folder/starter"
  cd "$folder/starter"
  "$source_dir/mayfly" init --lesson ttl --language "$1" >/dev/null
  mkdir ../try
  echo 'GET a' >../try/1.in
  echo '<nil>' >../try/1.out
  "$source_dir/mayfly" grade --format gradescope --timeout 60 --cases ../try . || fail "a program in $1 does not run."
  grade >/dev/null || [ $? -eq 1 ] || fail "settings.sh, mayfly.toml or a case is wrong: see above."
)

# A zip made on Windows keeps no permissions.
chmod +x "$source_dir/mayfly"
"$source_dir/mayfly" --version

apt-get update
for package in ${packages[@]+"${packages[@]}"}; do
  case $package in # Ubuntu's own are too old
  nodejs) languages+=(javascript) ;;
  golang-go) languages+=(go) ;;
  rustc | cargo) languages+=(rust) ;;
  default-jdk*) languages+=(java) ;;
  *) apt_install "$package" ;;
  esac
done
for language in ${languages[@]+"${languages[@]}"}; do
  install_language "$language"
  try_language "$language"
done
