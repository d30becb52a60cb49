# shellcheck shell=bash
# Bash completion for spillway. Commands, options and lessons come from the program, so they are never out of date.
_spillway() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 words
    if ((COMP_CWORD == 1)) || [[ $previous == help ]]; then
        words="$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p') --help --version"
    elif [[ ${COMP_WORDS[1]} == java ]]; then
        return
    elif [[ $previous == --vm ]]; then
        words="builtin java"
    elif [[ $word == -* ]]; then
        words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p')
    elif [[ ${COMP_WORDS[1]} == learn && $previous != -* ]]; then
        words=$("$program" learn | awk '$1 ~ /^[0-9]+$/ { print $2 }')
    else
        return
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _spillway spillway
