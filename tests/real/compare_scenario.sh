#!/bin/bash
# Usage: compare_scenario.sh JDK VM-FOLDER SCENARIO-FOLDER
# Runs the scenario's run.sh on the stock VM, where it must succeed, and on ours. It is given:
#   $here      its own folder
#   $jars      the class path of the Debian jars that its line "# jars: NAME..." lists
#   $prepared  a folder with its *.java compiled against those, and whatever its prepare.sh made there
set -euo pipefail
jdk=$1 vm=$2 time_limit=300
# shellcheck source=tests/programs/differential.sh
source "$(dirname "$(readlink -f "$0")")/../programs/differential.sh"
export here=$3 prepared=$runs/prepared jars=

read -ra names <<<"$(sed -n 's/^# jars: //p' "$here/run.sh")"
for name in "${names[@]}"; do
    jar=/usr/share/java/$name.jar
    [[ -f $jar ]] || fail "$jar is missing: install the packages that scripts/ lists"
    jars+=${jars:+:}$jar
done

mkdir "$prepared"
shopt -s nullglob
sources=("$here"/*.java)
if ((${#sources[@]})); then
    javac -J-XX:TieredStopAtLevel=1 -g -nowarn -proc:none -cp "$jars" -d "$prepared" "${sources[@]}"
fi
if [[ -f $here/prepare.sh ]]; then (cd "$prepared" && bash -euo pipefail "$here/prepare.sh"); fi

record_stock bash -euo pipefail "$here/run.sh"
[[ $(<"$runs/stock/status") == 0 ]] || fail_run stock "the scenario fails on the stock VM"
expect_same spillway bash -euo pipefail "$here/run.sh"
