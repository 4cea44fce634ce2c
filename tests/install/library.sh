#!/usr/bin/env bash
# Checks an installed library: its name, its symbols, its headers, and the examples that use it.
# The argument is the prefix.
set -euo pipefail
prefix=$(cd "$1" && pwd)
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "$0:$LINENO: failed: $BASH_COMMAND"' ERR
cd "$scratch"

library=$(find "$prefix" -name libcarom.so.1)
export LD_LIBRARY_PATH=${library%/*}
export PKG_CONFIG_PATH=$LD_LIBRARY_PATH/pkgconfig
[ "$(objdump -p "$library" | awk '$1 == "SONAME" { print $2 }')" = libcarom.so.1 ]
[ "carom $(pkg-config --modversion carom)" = "$("$prefix/bin/carom" --version)" ]
[ "$(realpath "$(pkg-config --variable=includedir carom)")" = "$prefix/include" ]
[ -z "$(find "$prefix" -name '*.a')" ]

# The library exports what the headers declare, and nothing else.
cat "$prefix"/include/carom/*.h | grep -v '^#' | tr '\n' ' ' | grep -oP 'CAROM_API [^(]*\b\Kcarom_\w+(?=\()' |
    sort >declared
nm -D --defined-only --format=just-symbols "$library" | sort | diff declared -

# Calcium's headers, which come with FLINT 2, are not strict C++.
lenient=()
pkg-config --exists 'flint >= 3' || lenient=(-fpermissive)

# Each header stands alone, and only flint.h needs FLINT. The others include only standard headers.
for header in "$prefix"/include/carom/*.h; do
    name=${header##*/}
    package=carom
    [ "$name" != flint.h ] || package=carom-flint
    read -ra flags <<<"-Wall -Wextra -pedantic -Werror $(pkg-config --cflags $package)"
    echo "#include <carom/$name>" >alone.c
    gcc -std=c99 -Wstrict-prototypes "${flags[@]}" -fsyntax-only -MD -MF used alone.c
    [ "$name" != flint.h ] || flags+=("${lenient[@]}")
    g++ -std=c++11 "${flags[@]}" -fsyntax-only -x c++ alone.c
    [ "$name" = flint.h ] || [ "$(grep -cE 'flint|gmp|mpfr' used)" -eq 0 ]
done

# C++ finds every function under its C name.
{
    echo '#include <carom/carom.h>'
    echo '#include <carom/flint.h>'
    sed 's/.*/auto *use_& = \&&;/' declared
    echo 'int main() {}'
} >all.cpp
read -ra flags <<<"$(pkg-config --cflags --libs carom-flint)"
g++ all.cpp "${flags[@]}" "${lenient[@]}" -o all

for source in "$prefix"/share/doc/carom/examples/*.c; do
    package=carom
    ! grep -q carom/flint.h "$source" || package=carom-flint
    read -ra flags <<<"$(pkg-config --cflags --libs $package)"
    gcc -std=c99 -Wall -Wextra -pedantic -Werror "$source" "${flags[@]}" -o "$(basename "$source" .c)"
done
"$root/tests/install/examples.sh" .
python3 "$prefix/share/doc/carom/examples/cradle.py" | diff "$root/tests/install/expected/cradle.txt" -
echo "The library exports its $(wc -l <declared) functions alone, and serves C99, C++ and Python."
