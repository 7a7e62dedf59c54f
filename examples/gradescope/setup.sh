#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image.
set -euo pipefail
source_dir=$(dirname "$0")
# shellcheck source=settings.sh
source "$source_dir/settings.sh"

# A zip made on Windows keeps no permissions.
chmod +x "$source_dir/mayfly"
"$source_dir/mayfly" --version

if [ ${#packages[@]} -gt 0 ]; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${packages[@]}"
fi
