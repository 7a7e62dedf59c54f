# shellcheck shell=bash
# What setup.sh and run_autograder share, so that set-up tries the very command that will grade.
source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=settings.sh
source <(tr -d '\r' <"$source_dir/settings.sh") # it may have been saved on Windows

export HOME=${HOME:-/root} # Mayfly keeps Go's compiled library there
toolchains=$source_dir/toolchains
export PATH=$toolchains/node/bin:$toolchains/go/bin:$toolchains/rust/bin:$PATH

rules=(--lesson "${lesson:-}")
if [ -f "$source_dir/mayfly.toml" ]; then
  rules=(--config "$source_dir/mayfly.toml")
fi
if [ -d "$source_dir/cases" ]; then
  rules+=(--cases "$source_dir/cases")
fi

# Prints Gradescope's results for the program in the current folder.
grade() {
  "$source_dir/mayfly" grade "${rules[@]}" --format gradescope --points "$points" \
    --skip-course-cases ${flags[@]+"${flags[@]}"} .
}
