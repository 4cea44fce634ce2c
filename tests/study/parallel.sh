#!/bin/sh
# Runs the GNU parallel example as docs/studies.md has it, and compares its result with that of the
# same command in one piece. The argument is the folder that holds the program.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
PATH=$(cd "$1" && pwd):$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
ln -s "$root/worlds" worlds
export PARALLEL_HOME="$scratch"

grep -E '^(parallel |carom merge shard-)' "$root/docs/studies.md" >example.sh
[ "$(wc -l <example.sh)" -eq 2 ]
sh -e example.sh
whole=$(sed -n "s/^parallel '\(.*\) --shard .*/\1/p" example.sh)
sh -c "$whole" | cmp - sample.json
grep -q '"status": "done"' sample.json
echo "The merged shards are the whole sample, byte for byte."
