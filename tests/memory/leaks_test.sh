#!/bin/bash
# Five leaks fill a 64 MiB heap within 3% of the count at which they fill HotSpot's.
# shellcheck source=tests/memory/vms.sh
source "$(dirname "$0")/vms.sh"

for leak in nodes buffers map strings sheets; do
    expected=$(stock -Xmx64m Leaks $leak) observed=$(ours -Xmx64m Leaks $leak)
    echo "$leak: $observed against $expected"
    ((observed * 100 >= expected * 97 && observed * 100 <= expected * 103)) || fail "that is more than 3% apart"
done
