#!/usr/bin/env bash
# Turns the sweep on the VM's own gates, and boots it with too little metaspace.
# Usage: sweep_gates.sh SPILLWAY BUDGET   CI gives it 20s; a budget of 10min tries over 50,000 points.
set -euo pipefail
spillway=$1 budget=$2
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$spillway" sweep "$here/Machinery.java" --region heap --region stack --region metaspace --region direct --region native \
    --jdk-internals --every-call --budget "$budget" >log || { cat log && exit 1; }
# Faults in the JDK's internals are only notes to a user, but none of them may take the VM down.
jq -e '.cases[0].sweep | {points, tried, broken: [.findings[] | select(.kind == "crash")]} | ., (.tried > 100 and .broken == [])' \
    spillway-out/results.json

for size in 1k 8k 64k 128k 256k 512k 1m; do
    status=0
    timeout -s KILL 20 "$spillway" java -Xmx16m "-XX:MaxMetaspaceSize=$size" -Xshare:off --list-modules >log 2>&1 || status=$?
    ((status == 0)) || { ((status == 1)) && grep -q Metaspace log; } || { cat log && echo "status $status at $size" && exit 1; }
done
