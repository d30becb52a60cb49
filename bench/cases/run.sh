#!/usr/bin/env bash
# The time of one case, with classes cached and one job: the same programs under jtreg, and the suite on a stock JVM.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

limits=(-Xmx16m -Xss512k -XX:MaxMetaspaceSize=8m -XX:MaxDirectMemorySize=4m -XX:+UseSerialGC)
copies=8

# time_kind KIND ERROR REGION MESSAGE prints the milliseconds of one case: ours, jtreg's, and ours on the stock JVM.
time_kind() {
    mkdir "$1"
    touch "$1/TEST.ROOT"
    echo "cases:" >"$1.yaml"
    for copy in $(seq "$copies"); do
        echo "  - {name: $1 $copy, program: {files: [$1/Exhaust.java], args: [$1, $4]}," \
            "flags: [$(IFS=, && echo "${limits[*]}")], expect: {error: $2, region: $3}}" >>"$1.yaml"
        printf '/* @test\n * @run main/othervm %s Exhaust %s %s\n */\n' "${limits[*]}" "$1" "$4" >>"$1/Exhaust.java"
    done
    cat "$here/Exhaust.java" >>"$1/Exhaust.java"
    each() { calculate "$(best_ms 2 "$@") / $copies"; }
    echo "$1 $(each spillway run "$1.yaml" -j1) $(each jtreg -othervm "-jdk:$JAVA_HOME" -w "$1-work" -r "$1-report" "$1")" \
        "$(each spillway run "$1.yaml" -j1 --vm java)"
}

{
    time_kind stack StackOverflowError stack StackOverflowError
    time_kind heap OutOfMemoryError heap heap
    time_kind intern OutOfMemoryError heap heap
    time_kind direct OutOfMemoryError direct direct
    time_kind metaspace OutOfMemoryError metaspace Metaspace
} | tabulate 'jtreg -othervm' '--vm java'

typical=("${limits[@]}" -cp . Exhaust heap heap)
javac -d . "$here/Exhaust.java"
compare 'peak resident memory of the heap case' KiB "$(peak_kib spillway java "${typical[@]}")" java "$(peak_kib java "${typical[@]}")"

# The cases of the suite that pass on both VMs, as globs that match their names.
spillway run "$root/suites" --vm builtin --vm java >output || tail output
mapfile -t shared < <(jq -r '.cases | group_by(.name)[] | select(all(.status == "passed"))[0].name
    | "--case=" + gsub("[][*?\\\\]"; "?")' spillway-out/results.json)
per_case() {
    local total
    total=$(best_ms 2 spillway run "$root/suites" "${shared[@]}" -j1 "$@")
    calculate "$total / $(jq '.cases | length' spillway-out/results.json)"
}
ours=$(per_case)
compare "a case of the ${#shared[@]} that both VMs run" ms "$ours" '--vm java' "$(per_case --vm java)"
compare 'the same' ms "$ours" 'with --coverage' "$(per_case --coverage)"

# median_peak JAVA... runs those cases behind a wrapper, and so each in a JVM that has just booted.
median_peak() {
    printf '#!/bin/sh\nexec /usr/bin/time -q -a -o "%s" -f %%M %s "$@"\n' "$PWD/peaks" "$*" >weighed
    chmod +x weighed
    : >peaks
    spillway run "$root/suites" "${shared[@]}" --vm ./weighed >output
    sort -n peaks | awk '{ peaks[NR] = $1 } END { print peaks[int((NR + 1) / 2)] }'
}
compare 'their median peak resident memory' KiB "$(median_peak spillway java)" java "$(median_peak java)"
