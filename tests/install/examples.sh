#!/bin/sh
# Runs the example programs, and compares their output with expected/. The argument is the folder
# in which they were built.
set -eu
here=$(dirname "$0")
for source in "$here"/../../examples/*.c; do
    name=$(basename "$source" .c)
    output=$("$1/$name")
    echo "$output" | diff "$here/expected/$name.txt" -
done
echo "The example programs print what is due."
