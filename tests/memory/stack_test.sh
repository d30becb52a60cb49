#!/bin/bash
# Recursion goes at least as deep as in HotSpot's interpreter, for each size of stack and shape of frame.
# shellcheck source=tests/memory/vms.sh
source "$(dirname "$0")/vms.sh"

for size in 160k 2m; do
    paste <(stock -Xint -Xmx32m -Xss$size Depths) <(ours -Xmx32m -Xss$size Depths) >depths
    expect_equal "all shapes overflowed" 18 "$(awk 'NF == 2' depths | wc -l)"
    while read -r expected observed; do
        echo "-Xss$size: $observed against $expected"
        ((observed >= expected)) || fail "that is too shallow"
    done <depths
done
