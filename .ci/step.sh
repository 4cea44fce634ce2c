# shellcheck shell=bash
# What the steps share. Each starts in the project's root, has a folder $scratch, and ends by
# printing its time.
set -euo pipefail
cd "$(dirname "$0")/../.."
step=$(basename "$0")
scratch=$(mktemp -d)
PATH=$PATH:$PWD/build-tools/bin

end_step() {
    local verdict=passed
    [ "$1" -eq 0 ] || verdict=FAILED
    times >"$scratch/times"
    awk -F '[ms ]+' -v head="== $step $verdict in $SECONDS s" '{ cpu += 60 * ($1 + $3) + $2 + $4 }
        END { printf "%s (%.0f s of processor time)\n", head, cpu }' "$scratch/times"
    rm -rf "$scratch"
}
trap 'end_step $?' EXIT
echo "== $step"

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    echo "$output"
    return 1
}

# Sets up a build folder, or gives these options to one that is there already.
configure() {
    if [ -f "$1/build.ninja" ]; then
        quietly meson configure "$@"
    else
        quietly meson setup "$@"
    fi
}

# From here on, Meson finds the FLINT 3 that steps/packages fetched.
prefer_flint3() {
    if [ -d build-flint3/lib/pkgconfig ]; then
        export PKG_CONFIG_PATH=$PWD/build-flint3/lib/pkgconfig
        echo "With FLINT $(pkg-config --modversion flint)."
    else
        echo "With the system's FLINT, as there was no micromamba to fetch version 3."
    fi
}

# Sanitizers can't start where addresses are too random. Some containers forbid this cure.
steadily() {
    if setarch -R true 2>/dev/null; then setarch -R "$@"; else "$@"; fi
}
