#!/bin/bash
# What fits HotSpot's metaspace fits ours, and unloading gives all of it back.
# shellcheck source=tests/memory/vms.sh
source "$(dirname "$0")/vms.sh"

# fill VM FLAG... Classes HOW sets first, second and message.
fill() { { read -r _ && read -r first && read -r second && read -r message; } <<<"$("$1" -Xmx128m "${@:2}")"; }

for how in one-loader loader-each hidden; do
    fill stock -XX:MaxMetaspaceSize=16m Classes $how
    expected=$first
    fill ours -XX:MaxMetaspaceSize=16m Classes $how
    echo "$how: $first and then $second against $expected"
    expect_equal "$how" Metaspace "$message"
    ((first >= expected && first <= expected * 2)) || fail "that is not from once to twice HotSpot's count"
    ((second >= first * 99 / 100)) || fail "unloading did not give the room back"
done

fill ours -XX:MaxMetaspaceSize=8m -Xnoclassgc Classes loader-each
((first > 0 && second == 0)) || fail "under -Xnoclassgc, $first classes and then $second more were defined"

fill ours -XX:CompressedClassSpaceSize=4m -XX:MaxMetaspaceSize=256m Classes one-loader
expect_equal "class space has its own limit" "Compressed class space" "$message"

expect_match "metadata causes a collection at MetaspaceSize" 'Pause Full \(Metadata GC Threshold\)' \
    "$(ours -Xmx128m -XX:MetaspaceSize=1m -XX:MaxMetaspaceSize=4m -Xlog:gc Classes one-loader | grep -m1 Pause)"

{ read -r before && read -r during && read -r after; } <<<"$(ours -Xms32m -Xmx32m -XX:+AlwaysPreTouch Unloading)"
echo "resident: $before KiB, $during with the classes, $after without"
((after - before < (during - before) / 4)) || fail "the classes' memory did not go back to the system"
