#!/usr/bin/env bash
# The time of one case, with classes cached and one job: the same programs under jtreg, and the suite on a stock JVM.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

limits=(-Xmx16m -Xss512k -XX:MaxMetaspaceSize=8m -XX:MaxDirectMemorySize=4m -XX:+UseSerialGC)
mkdir tests
touch tests/TEST.ROOT
echo "cases:" >cases.yaml
count=0
for copy in 1 2 3 4; do
    while read -r kind error region message; do
        count=$((count + 1))
        echo "  - {name: $kind $copy, program: {files: [tests/Exhaust.java], args: [$kind, $message]}," \
            "flags: [$(IFS=, && echo "${limits[*]}")], expect: {error: $error, region: $region}}" >>cases.yaml
        printf '/* @test\n * @run main/othervm %s Exhaust %s %s\n */\n' "${limits[*]}" "$kind" "$message" >>tests/Exhaust.java
    done <<'END'
stack StackOverflowError stack StackOverflowError
heap OutOfMemoryError heap heap
intern OutOfMemoryError heap heap
direct OutOfMemoryError direct direct
metaspace OutOfMemoryError metaspace Metaspace
END
done
cat "$here/Exhaust.java" >>tests/Exhaust.java

each() { calculate "$(best_ms 3 "$@") / $count"; }
ours=$(each spillway run cases.yaml -j1)
compare 'a case' ms "$ours" 'jtreg -othervm' "$(each jtreg -othervm "-jdk:$JAVA_HOME" tests)"
compare 'a case' ms "$ours" '--vm java' "$(each spillway run cases.yaml -j1 --vm java)"

typical=("${limits[@]}" -cp . Exhaust heap heap)
javac -d . "$here/Exhaust.java"
compare 'peak resident memory of the heap case' KiB "$(peak_kib spillway java "${typical[@]}")" java "$(peak_kib java "${typical[@]}")"

spillway run "$root/suites" -j1 --vm builtin --vm java >output || tail output
mean() {
    jq --arg vm "$1" '[.cases | group_by(.file, .name)[] | select(all(.status == "passed"))[] | select(.vm == $vm).seconds]
        | add / length * 1000' spillway-out/results.json
}
compare 'a case of the suite that both VMs run' ms "$(mean builtin)" '--vm java' "$(mean java)"
