#!/bin/bash
# The JDK 6 and JDK 7 models keep classes, and in JDK 6 interned strings, in PermGen.
# shellcheck source=tests/memory/vms.sh
source "$(dirname "$0")/vms.sh"

limits=(-Xmx16m -XX:PermSize=10m -XX:MaxPermSize=10m -XX:StringTableSize=60013)
expect_equal "JDK 6 interns a copy in PermGen" $'false\nPermGen space\ntrue' \
    "$(ours "${limits[@]}" -XX:SpillwayMemoryModel=jdk6 Interning)"
expect_equal "JDK 7 interns in the heap" $'true\nJava heap space\ntrue' \
    "$(ours "${limits[@]}" -XX:SpillwayMemoryModel=jdk7 Interning)"
for model in jdk6 jdk7; do
    expect_match "classes fill PermGen, and leave it" $'^true\n[0-9]{4,}\n[0-9]{4,}\nPermGen space$' \
        "$(ours "${limits[@]}" -Xmx64m -XX:SpillwayMemoryModel=$model Classes one-loader)"
done
expect_match "there is no PermGen otherwise" "Unrecognized VM option 'MaxPermSize=10m'.*exit 1" \
    "$(outcome ours -XX:MaxPermSize=10m Interning)"
