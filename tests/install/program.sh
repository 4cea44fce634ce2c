#!/usr/bin/env bash
# Checks an installed program, its man page and its completions, away from the checkout. The
# argument is the prefix.
set -euo pipefail
prefix=$(cd "$1" && pwd)
share=$prefix/share
PATH=$prefix/bin:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "$0:$LINENO: failed: $BASH_COMMAND"' ERR
mkdir "$scratch/work"
cd "$scratch/work"
export HOME=$scratch XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch

carom run "$share/carom/worlds/break.yaml" --until 44 &>../break
carom run break --until 44 2>&1 | cmp - ../break
grep -qF 'sqrt(3)/4' ../break
carom render cradle -o cradle.html
carom plot pendulum -o pendulum.png
rm cradle.html pendulum.png

# What a shell offers at the end of a command line, one word a line.
offers_bash() {
    # shellcheck source=/dev/null
    . "$share/bash-completion/completions/carom.bash"
    read -ra COMP_WORDS <<<"$1"
    [[ $1 != *' ' ]] || COMP_WORDS+=('')
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _carom carom "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
    printf '%s\n' "${COMPREPLY[@]}"
}

offers_fish() {
    # shellcheck disable=SC2016 # fish expands these
    fish --no-config -c 'source $argv[1]; complete -C $argv[2]' \
        "$share/fish/vendor_completions.d/carom.fish" "$1" | cut -f 1
}

# The command line, and the words that are due.
offers() {
    for shell in bash fish; do
        diff <(tr " " "\n" <<<"${2% }" | sort) <("offers_$shell" "$1" | sort) ||
            { echo "$shell completes '$1' wrongly" && return 1; }
    done
}

touch hanging.yaml
offers 'carom expl' explore
offers 'carom run hang' 'hanging-cradle hanging.yaml'
offers 'carom run cradle --law ' 'ordered random symmetric'
offers 'carom run cradle --log hang' hanging.yaml
offers 'carom new gal' galton
offers 'carom new gas --wall' --wall-restitution
offers 'carom examples hang' hanging-cradle
zsh -n "$share/zsh/site-functions/_carom"

# Every option of every command is offered, and is in the command's part of the man page.
page=$share/man/man1/carom.1
[ "$(mandoc -T lint -W warning "$page" | grep -vc 'missing date')" -eq 0 ]
mandoc -T ascii -O width=200 "$page" | sed 's/.\x08//g' >../page
entries() { carom "$@" --help | awk '/^  [a-z]/ { print $1 }'; }
while read -ra command; do
    options=$(carom "${command[@]}" --help | { grep -oP '^  (-\w, )?\K--[\w-]+' || true; })
    offers "carom ${command[*]} --" "--help $options"
    awk -v head="^   carom ${command[*]} " '/^ ? ? ?[^ ]/ { on = $0 ~ head } on' ../page >../part
    for option in $options; do
        grep -qE -- "^ +(-., )?$option( |$)" ../part
    done
done < <(entries && entries new | sed 's/^/new /')
echo "The program runs examples by name, and its man page and completions have every option."
