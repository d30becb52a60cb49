# shellcheck shell=bash
# What the tests of the tools share. CTest sets BUILD, JDK and TOOL_PATH.
# shellcheck source=tests/harness/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../harness/common.sh"

SPILLWAY=$BUILD/bin/spillway
CLASSES=$BUILD/tests/tools/classes
OURS=("$JDK/bin/java" "-XXaltjvm=$BUILD/lib/spillway" -cp "$CLASSES")
STOCK=("$JDK/bin/java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp "$CLASSES")
PATIENT=-Dsun.tools.attach.attachTimeout=100000 # a tool gives a VM only 10 seconds to answer
export SPILLWAY OURS

# client CLASS ARGUMENT... runs one of our Java programs on the stock VM.
client() {
    timeout 120 "${STOCK[@]}" "$PATIENT" -cp "$CLASSES:$TOOL_PATH" "$@"
}

# tool NAME ARGUMENT... runs one of the JDK's tools, with its output in ./log.
tool() {
    timeout 120 "$JDK/bin/$1" -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC "-J$PATIENT" "${@:2}" >log 2>&1
}

# start COMMAND... runs it in the background, as $pid, with its output in ./out. Its input is written to descriptor 8.
start() {
    rm -f in out
    mkfifo in
    "$@" <in >out 2>&1 &
    pid=$!
    exec 8>in
    trap 'kill "$pid" 2>/dev/null || true' EXIT
}

# finish STATUS closes its input, and waits for it to end.
finish() {
    exec 8>&-
    await_end "$1"
}

await_end() {
    local status=0
    timeout 120 tail --sleep-interval=0.05 --pid="$pid" -f /dev/null
    wait "$pid" || status=$?
    trap - EXIT
    ((status == $1)) || fail "exit status $status, not $1: $(cat out)"
}

# eventually COMMAND... repeats it until it succeeds, for two minutes at most.
eventually() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < deadline)) || return 1
        sleep 0.05
    done
}

has_texts() {
    [[ -f $1 && $(tr -d '\0' <"$1") == *"$2"*"${3-}"* ]]
}

# await FILE TEXT [LATER-TEXT] waits until the file holds the texts, in this order.
await() {
    eventually has_texts "$@" || fail "$1 never said: ${*:2}"$'\n'"$(cat "$1")"
}

# matches REGEX checks ./log.
matches() {
    grep -qE -- "$1" log || fail "nothing matched: $1"
}

agent_jar() {
    printf '%s\n' 'Premain-Class: Greeter' 'Agent-Class: Greeter' 'Can-Redefine-Classes: true' 'Can-Retransform-Classes: true' >manifest
    tool jar cfm agent.jar manifest -C "$CLASSES" Greeter.class
}
