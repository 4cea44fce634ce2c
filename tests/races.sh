#!/bin/sh
# Runs each command that has threads, in a program that was built with ThreadSanitizer. The
# argument is the folder that holds the program.
set -eu
program=$(cd "$1" && pwd)/carom
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export TSAN_OPTIONS="halt_on_error=1 exitcode=66 suppressions=tests/races.supp"

# The exit status that is due, and then the command.
check() {
    due=$1
    shift
    status=0
    "$program" "$@" --threads 3 >"$scratch/out" 2>"$scratch/err" || status=$?
    [ "$status" -eq "$due" ] && return
    cat "$scratch/err"
    echo "carom $* exited with $status, not $due."
    exit 1
}

check 0 sample worlds/break-6.yaml --runs 300 --csv "$scratch/table.csv"
check 0 sample worlds/break-6.yaml --until 80 --runs 30
check 0 sample worlds/break-3.yaml --runs 30 --vary 'gap=uniform(0, 1e-3)' --jitter 1e-4
check 0 explore worlds/break-6.yaml --until 150 --top 6 --json
check 0 explore worlds/rejoin.yaml --until 14 --top 1
check 3 explore worlds/break-10.yaml --memory 64 --top 1
"$program" new gas --balls 400 -o "$scratch/gas.yaml"
check 0 run "$scratch/gas.yaml" --events 6000
check 0 render worlds/break-3.yaml --size 160x90 --duration 1 -o "$scratch/film.mp4"
check 0 render worlds/break-3.yaml --size 160x90 --duration 1 -o "$scratch/film.gif"
echo "No race was seen."
