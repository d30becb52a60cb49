#!/bin/bash
# Usage: compare_program.sh JDK VM-FOLDER SOURCE CLASSES
# Runs one program on the stock VM, on ours, on ours with every method compiled at its third run, and on ours with
# the collector stressed. Lines in the source may say:
#   // flags: -Xmx16m ...   flags for every run
#   // stress: N            collect at every Nth allocation, in place of the default; 0 leaves that run out
#   // uncaught             main is meant to end with an exception
set -euo pipefail
jdk=$1 vm=$2 source=$3 classes=$4
here=$(dirname "$(readlink -f "$0")")
# shellcheck source=tests/programs/differential.sh
source "$here/differential.sh"

setting() { sed -n "s|^// $1: *||p" "$source"; }
read -ra flags <<<"$(setting flags)"
stress=$(setting stress)
command=("@$here/exports.txt" "-Djava.library.path=$classes" -cp "$classes" "${flags[@]}" "$(basename "$source" .java)")

record_stock java "${command[@]}"
if grep -q '^Exception in thread "main"' "$runs/stock.stderr" && ! grep -q '^// uncaught' "$source"; then
    fail_run stock "the program ends early on the stock VM"
fi
expect_same plain java "${command[@]}"
expect_same compiled java -XX:SpillwayCompileThreshold=3 "${command[@]}"
if [[ $stress != 0 ]]; then expect_same stressed java "-XX:SpillwayStressGC=${stress:-101}" "${command[@]}"; fi
