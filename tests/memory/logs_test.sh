#!/bin/bash
# The collector's log and the string table's statistics have HotSpot's lines, but for the numbers in them.
# shellcheck source=tests/memory/vms.sh
source "$(dirname "$0")/vms.sh"

# A column is padded to its widest number so far, and thread ids wrap around.
shape() { sed -E 's/0x[0-9a-f]+/A/g; s/ *[0-9]+/N/g; s/N +]/N]/g'; }
run() { "$1" -Xms20m -Xmx20m -Xmn10m "${@:2}" Churn; }
same() { expect_equal "$*" "$(run stock "$@" | shape)" "$(run ours "$@" | shape)"; }

same -verbose:gc
same -XX:+PrintGC
same -Xlog:gc+start,gc+heap
same -Xlog:gc,gc+heap,gc+start,gc+cpu,gc+phases*,gc+age=trace:stdout:uptime,tags
same -Xlog:gc::time,utctime,uptimemillis,timenanos,pid,tid,level
same -Xlog:gc*,gc+init=off,gc+metaspace=off,gc+heap+exit=off::none

collections() { grep -F 'GC(' | shape; }
expect_equal "all of gc*" "$(run stock '-Xlog:gc*::tags' | collections | tr -d ' ')" \
    "$(run ours '-Xlog:gc*::tags' | collections | tr -d ' ')"

expect_equal "a log in a file leaves stdout alone" "" "$(run ours -Xlog:gc:file=gc.log)"
expect_equal "a log in a file" "$(run stock -Xlog:gc | shape)" "$(shape <gc.log)"
run ours -Xlog:gc:file=gc.log:uptime
expect_equal "an earlier log is kept" "$(run stock -Xlog:gc | shape)" "$(shape <gc.log.0)"

statistics() { run "$1" -XX:+PrintStringTableStatistics -XX:StringTableSize=100000 | grep -A8 -m1 '^StringTable'; }
expect_equal "string table statistics" "$(statistics stock | shape)" "$(statistics ours | shape)"
expect_equal "the table's size" "$(statistics stock | grep 'of buckets')" "$(statistics ours | grep 'of buckets')"
