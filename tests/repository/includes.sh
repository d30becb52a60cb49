#!/usr/bin/env bash
# Checks that includes point one way: between the parts of the project, and between the layers of a part.
# Usage: includes.sh ROOT
set -euo pipefail

# What each part may include, beside itself.
declare -A reaches=(
    [vm]=""
    [faults]="vm/include/"
    [reports]=""
    [explain]="reports/"
    [harness]="reports/ explain/ vm/include/spillway_counters.h vm/include/spillway_fork_server.h faults/protocol.h faults/sweep/protocol.h"
)

# Lowest first. A layer may include itself and lower ones; a file outside the layers may include any.
declare -A layers=(
    [vm]="include base classfile core memory threads isolation loader exec jni jvmti openjdk tools"
    [harness]="support cases jvm compile run learn commands"
)

is_allowed() {
    local file=$1 header=$2 part=${1%%/*} prefix
    [[ $header != *..* ]] || return 1
    if [[ $header != "$part"/* ]]; then
        for prefix in ${reaches[$part]}; do
            [[ $header != "$prefix"* ]] || return 0
        done
        return 1
    fi
    [[ -v layers[$part] && $file == */*/* ]] || return 0
    local own=${file#*/} other=${header#*/} order=" ${layers[$part]} "
    own=${own%%/*} other=${other%%/*}
    [[ $order == *" $own "* && "${order%% "$own" *} $own " == *" $other "* ]]
}

# The check must itself be able to fail.
is_allowed vm/exec/a.c vm/base/b.h
for wrong in "vm/base/a.c vm/exec/b.h" "vm/exec/a.c faults/protocol.h" "faults/a.c vm/core/b.h" "vm/new/a.c vm/base/b.h"; do
    if is_allowed "${wrong% *}" "${wrong#* }"; then
        echo "the check lets this through: $wrong" >&2
        exit 1
    fi
done

cd "$1"
checked=0 status=0
while IFS='"' read -r place header _; do
    checked=$((checked + 1))
    is_allowed "${place%%:*}" "$header" && continue
    echo "${place%:*}: may not include $header" >&2
    status=1
done < <(grep -rn --include='*.[chS]' --include='*.inc' '^ *# *include *"' "${!reaches[@]}")
echo "$checked includes checked"
((checked > 0)) && exit "$status"
