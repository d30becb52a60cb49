#!/bin/bash
# The hooks on OutOfMemoryError fire for the errors that they fire for on HotSpot, with its words.
# shellcheck source=tests/memory/vms.sh
source "$(dirname "$0")/vms.sh"

same() { expect_equal "$*" "$(outcome stock -Xmx16m "$@")" "$(outcome ours -Xmx16m "$@")"; }

for kind in heap length stack forged; do
    same -XX:+ExitOnOutOfMemoryError Errors $kind
    same "-XX:OnOutOfMemoryError=echo one; echo two" Errors $kind
done
expect_equal "direct memory has no hook" $'caught\ncaught\nexit 0' \
    "$(outcome ours -Xmx16m -XX:SpillwaySeed=1 -XX:+ExitOnOutOfMemoryError Errors direct)"
same -XX:+ExitOnOutOfMemoryError -XX:MaxMetaspaceSize=4m Classes loader-each
expect_match "%p is the process" $'"echo [0-9]+"...\n[0-9]+\ncaught' \
    "$(ours -Xmx16m "-XX:OnOutOfMemoryError=echo %p" Errors heap)"
expect_match "a crash aborts" '^Aborting due to java.lang.OutOfMemoryError: Java heap space.*exit 134$' \
    "$(outcome ours -Xmx16m -XX:+CrashOnOutOfMemoryError Errors heap)"
