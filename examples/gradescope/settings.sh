# shellcheck shell=bash disable=SC2034
# The one file to edit.

lesson=ttl # or lru
points=100 # as set for the assignment in Gradescope

# The toolchains for the languages that you accept, as Ubuntu packages.
# Others: nodejs golang-go gcc g++ libc6-dev rustc cargo default-jdk-headless ruby php-cli lua5.4
packages=(python3)

# More flags for mayfly grade, such as --seed 2718 or --require DEL.
flags=()
