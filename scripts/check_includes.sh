#!/usr/bin/env bash
# check_includes.sh FOLDER: names each #include in that tree that includes.txt does not allow, and fails if there is one.
set -euo pipefail

declare -A rows only_user
while read -r name patterns; do
    [[ -z $name || $name == '#'* ]] || rows[$name]+=" $patterns"
done <"$(dirname "${BASH_SOURCE[0]}")/includes.txt"
cd "$1"
set -f # the patterns are for headers, not for the files here
faults=0

complain() {
    echo "$1" >&2
    faults=$((faults + 1))
}

# Prints the patterns of a row, with each @NAME spelled out.
patterns_of() {
    local pattern
    for pattern in ${rows[$1]}; do
        if [[ $pattern == @* ]]; then patterns_of "$pattern"; else echo "$pattern"; fi
    done
}

# check_include FILE LINE HEADER PART PATTERN...
check_include() {
    local file=$1 place=$1:$2 header=$3 part=$4 pattern glob
    if [[ $header == *..* ]]; then
        complain "$place: name $header from the root of the project"
        return
    fi
    for pattern in "$part*" "${@:5}"; do
        glob=${pattern#1:}
        # shellcheck disable=SC2053 # it is meant to match as a pattern
        [[ $header == ${glob#!} ]] || continue
        [[ $pattern != '!'* ]] || break
        if [[ $pattern == 1:* && ${only_user[$part$pattern]:=$file} != "$file" ]]; then
            complain "$place: only one file of $part may include $header, and ${only_user[$part$pattern]} does"
        fi
        return
    done
    complain "$place: $part may not include $header"
}

check_file() {
    local file=$1 part='' name patterns line header
    for name in "${!rows[@]}"; do
        if [[ $file == "$name"* ]] && ((${#name} > ${#part})); then
            part=$name
        fi
    done
    if [[ -z $part ]]; then
        complain "$file: is in no part of scripts/includes.txt"
        return
    fi
    mapfile -t patterns < <(patterns_of "$part")
    while IFS=: read -r line header; do
        check_include "$file" "$line" "${header#*[<\"]}" "$part" "${patterns[@]}"
    done < <(grep -noE '^\s*#\s*include\s*[<"][^>"]+' "$file" || true)
}

while read -r file; do
    check_file "${file#./}"
done < <(find . \( -path ./build -o -path ./node_modules -o -name '.?*' \) -prune -o -type f -name '*.[ch]' -print | sort)
((faults == 0))
