#!/usr/bin/env bash
# Times `spillway explain` on a large dump, plain and gzipped. Needs GNU time, 2 GiB of memory and as much disk.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

timeout -s KILL 300 java -Xmx2g -XX:+UseSerialGC "$here/LargeHeap.java" "$scratch/large.hprof"
gzip -1 --keep "$scratch/large.hprof"
for dump in "$scratch"/large.hprof*; do
    echo "${dump##*/}: $(stat -c %s "$dump") bytes"
    /usr/bin/time -f '%e s wall, %U s user, %S s system, %M KiB at the peak' \
        spillway explain "$dump" | grep -E '^(suspect|heap):'
done
