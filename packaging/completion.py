#!/usr/bin/env python3
"""Prints a shell's completion for the program's commands, options and example worlds.

Usage: completion.py PROGRAM bash|zsh|fish
"""

import re
import sys
from shlex import quote

from usage import Command, Option, read_command, read_examples

BASH = """\
# bash completion for carom
_carom() {
    local word=$2 previous=$3 words='' files='' options='' command='' i
    # Bash splits --name=value into three words.
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    for ((i = 1; i < COMP_CWORD; i++)); do
        case "$command ${COMP_WORDS[i]}" in
        @PATHS@) command+=" ${COMP_WORDS[i]}" ;;
        *) break ;;
        esac
    done
    case $command in
@CASES@
    esac
    if [[ $word == -* && $options ]]; then
        words=$options files=''
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    if [[ $files ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
    fi
}
complete -F _carom carom
"""


def spellings(option: Option) -> list[str]:
    return [f"--{option.name}", *([f"-{option.letter}"] if option.letter else [])]


def takes_files(command: Command) -> bool:
    return bool(re.search("WORLD|FILE|TRACE", command.operands.split(" -")[0]))


def operand_words(command: Command, examples: dict[str, str]) -> dict[str, str]:
    """The words that may follow the command, with what each means."""
    if "WORLD" in command.operands or command.words == ["examples"]:
        return examples
    return {child.words[-1]: child.brief for child in command.children}


def bash_path(command: Command) -> str:
    return quote("".join(" " + word for word in command.words))


def bash_case(command: Command, examples: dict[str, str]) -> str:
    def offer(words: list[str], files: bool) -> str:
        return f"words={quote(' '.join(words))} files={quote('yes' if files else '')}"

    names = [f"--{option.name}" for option in command.options] + ["--help"] + ["--version"] * (not command.words)
    lines = [f"{bash_path(command)})", "    case $previous in"]
    for option in command.options:
        if option.value:
            lines.append(f"    {' | '.join(spellings(option))}) {offer(option.choices, option.takes_file)} ;;")
    operands = offer(list(operand_words(command, examples)), takes_files(command))
    lines += [f"    *) {operands} options={quote(' '.join(names))} ;;", "    esac", "    ;;"]
    return "\n".join("    " + line for line in lines)


def bash(root: Command, examples: dict[str, str]) -> str:
    cases = "\n".join(bash_case(command, examples) for command in root.walk())
    return BASH.replace("@PATHS@", " | ".join(map(bash_path, root.walk()[1:]))).replace("@CASES@", cases)


def zsh_specs(option: Option) -> list[str]:
    text, value = (re.sub(r"([][:\\])", r"\\\1", part) for part in (option.help, option.value))
    action = "_files" if option.takes_file else f"({' '.join(option.choices)})" if option.choices else " "
    if not option.value:
        return [f"*{name}[{text}]" for name in spellings(option)]
    return [f"*{name}{'=' if name.startswith('--') else '+'}[{text}]:{value}:{action}" for name in spellings(option)]


def zsh_function(command: Command, examples: dict[str, str]) -> str:
    name = "_".join(["_carom", *command.words])
    entries = " ".join(quote(f"{word}:{text}") for word, text in operand_words(command, examples).items())
    specs = ["--help[list the options]", *(spec for option in command.options for spec in zsh_specs(option))]
    if command.children:
        specs += ["1: :->operand", "*:: :->child"]
    elif command.operands != "[options]":
        specs.append("*: :->operand")
    return f"""\
{name}() {{
    local curcontext=$curcontext state state_descr line result=1
    local -A opt_args
    local -a entries=({entries})
    _arguments -C {" ".join(map(quote, specs))} && result=0
    case $state in
    operand)
        _describe name entries && result=0
        {"_files && result=0" if takes_files(command) else ""}
        ;;
    child) _call_function result {name}_$words[1] ;;
    esac
    return result
}}
"""


def zsh(root: Command, examples: dict[str, str]) -> str:
    return "#compdef carom\n" + "".join(zsh_function(command, examples) for command in root.walk()) + '_carom "$@"\n'


FISH = """\
# fish completion for carom
function __carom_after
    set -l words (commandline -opc)
    string match -q -- "$argv" "$words[2..-1]"
end
complete -c carom -f
"""


def fish_lines(command: Command, examples: dict[str, str]) -> list[str]:
    path = " ".join(command.words)
    start = "complete -c carom -n " + quote(f'__carom_after "{path}{"" if command.children else "*"}"')
    lines = [f"{start} -a {word} -d {quote(text)}" for word, text in operand_words(command, examples).items()]
    lines += [f"{start} -F"] * takes_files(command) + [f"{start} -l help -d 'list the options'"]
    for option in command.options:
        letter = f" -s {option.letter}" if option.letter else ""
        value = " -r -F" if option.takes_file else f" -x -a {quote(' '.join(option.choices))}" if option.value else ""
        lines.append(f"{start} -l {option.name}{letter}{value} -d {quote(option.help)}")
    return lines


def fish(root: Command, examples: dict[str, str]) -> str:
    return FISH + "".join(line + "\n" for command in root.walk() for line in fish_lines(command, examples))


def main() -> None:
    program, shell = sys.argv[1:]
    write = {"bash": bash, "zsh": zsh, "fish": fish}[shell]
    sys.stdout.buffer.write(write(read_command(program, []), read_examples(program)).encode())


if __name__ == "__main__":
    main()
