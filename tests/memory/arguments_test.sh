#!/bin/bash
# Command lines are accepted and refused as HotSpot accepts and refuses them.
# shellcheck source=tests/memory/vms.sh
source "$(dirname "$0")/vms.sh"

same() {
    expect_equal "$*" "$(outcome stock -Xmx64m "$@" Settings | sed 's/OpenJDK 64-Bit Server VM/Spillway VM/')" \
        "$(outcome ours -Xmx64m "$@" Settings)"
}

for refused in -Xmxfoo -Xmx0 -Xmx1k -Xmsfoo -Xms65m -Xmnfoo -Xssfoo -Xss100k -Xss2g -Xmx99999999999t -Xfoo -Xshare:foo \
    -XX:Foo=1 -XX:MaxMetaspaceSize=foo -XX:StringTableSize=1 -XX:SurvivorRatio=0 -XX:UseSerialGC -XX:+MaxHeapSize \
    -XX:+UseSerialGC=1 -XX:TieredStopAtLevel=x -XX:+UseConcMarkSweepGC -XX:+UseG1GC -XX:+PrintInlining \
    -XX:MaxDirectMemorySize=-1 -XX:MaxMetaspaceSize=1k -Xbootclasspath/p:x -XX:VMOptionsFile=missing; do
    same $refused
done

same -Xint -Xbatch -Xshare:off -XX:TieredStopAtLevel=1 -XX:-TieredCompilation -XX:MaxGCPauseMillis=5 -Dcolour=a=b
same -XX:+UnlockDiagnosticVMOptions -XX:-DebugNonSafepoints -Xverify:none -Xmx0x2000000 -Dcolour
same -XX:Foo -Xfoo -XX:+IgnoreUnrecognizedVMOptions
same -ea -da:Settings -esa
same -ea:... -dsa
same --add-opens=java.base/java.lang=ALL-UNNAMED --add-modules=java.sql -Djdk.module.addmods=x
JAVA_TOOL_OPTIONS="-Xss2m '-Dcolour=sky blue'" _JAVA_OPTIONS=-Xmx32m same
JAVA_TOOL_OPTIONS='"-Dopen' same
printf -- '-Xmx40m\r\n"-Dcolour=deep red"' >options
same -XX:VMOptionsFile=options

expect_match "another collector's flag is accepted" 'exit 0$' "$(outcome ours -XX:-UseSerialGC -XX:+UseG1GC Settings)"
expect_match "a heap of 16 GiB works" 'null 166[0-9]{8}' "$(ours -Xms16g -Xmx16g Settings)"
for share in -XX:MaxRAMPercentage=12.5 -XX:MaxRAMFraction=3 -XX:MaxRAM=200m; do
    expect_equal "the default heap" "$(stock -XX:MaxRAM=1g $share Settings 2>/dev/null)" "$(ours -XX:MaxRAM=1g $share Settings)"
done
