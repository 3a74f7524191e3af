# shellcheck shell=bash
# Completion for the tool after which this file is named. It asks the tool, whose --list-options
# prints lines of: NAME operand|option|alias flag|value|list|file|folder [CHOICE...]

# _headwaters_value KIND CHOICES
_headwaters_value() {
    local typed=
    case $1 in
    file) _filedir ;;
    folder) _filedir -d ;;
    list) typed=${cur%"${cur##*,}"} ;;
    esac
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -P "$typed" -W "$2" -- "${cur#"$typed"}")
}

_headwaters() {
    # shellcheck disable=SC2034 # _init_completion sets them all
    local cur prev words cword split
    _init_completion -s -n : || return
    local name role kind choices operand='' options='' aliases=''
    while read -r name role kind choices; do
        if [[ $name == "$prev" && $role != operand && $kind != flag ]]; then
            _headwaters_value "$kind" "$choices"
            return
        fi
        case $role in
        operand) operand=$kind ;;
        option) options+=" $name" ;;
        alias) aliases+=" $name" ;;
        esac
    done < <("${1/#\~\//$HOME/}" --list-options 2>/dev/null)

    if [[ $split == true ]]; then
        return
    elif [[ $operand && $cur != -* ]]; then
        _headwaters_value "$operand" ''
    else
        _headwaters_value value "$options"
        ((${#COMPREPLY[@]})) || _headwaters_value value "$aliases"
    fi
}

complete -F _headwaters "${BASH_SOURCE[0]##*/}"
