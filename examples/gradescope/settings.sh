# shellcheck shell=bash disable=SC2034
# The one file to edit. A mayfly.toml and a folder named cases beside it go into the bundle too.

lesson=ttl # or expiry or lru; it counts only if there is no mayfly.toml
points=100 # as set for the assignment in Gradescope

# The languages that you accept: python javascript typescript go c cpp java rust
languages=(python)

# Further Ubuntu packages, as for other languages: ruby php-cli lua5.4
packages=()

# More flags for mayfly grade, such as --require DEL. Without --seed, each run draws a secret one.
flags=()
