#!/bin/bash
# Each region is exhausted and recovered 1,000 times, and resident memory stays flat.
# shellcheck source=tests/memory/vms.sh
source "$(dirname "$0")/vms.sh"

# recover REGION MESSAGE FLAG... The seed's virtual clock makes the class library's waits for direct memory free.
recover() {
    local growth
    growth=$(ours -XX:SpillwaySeed=1 -Xms4m -Xmx4m -XX:+AlwaysPreTouch -Xlog:disable "${@:3}" Recovery "$1" "$2")
    echo "$1: grew by $growth KiB"
    ((growth < 512)) || fail "that is not flat"
}

recover stack StackOverflowError -Xss256k
recover heap "Java heap space"
recover classes Metaspace -XX:MaxMetaspaceSize=512k
recover intern "PermGen space" -XX:SpillwayMemoryModel=jdk6 -XX:MaxPermSize=4m
recover direct "direct buffer memory" -XX:MaxDirectMemorySize=1m
recover native "Unable to allocate"
recover threads "unable to create native thread"
