#!/usr/bin/env bash
# jdb and a JDI client, on a plain VM and on a replayed case.
# shellcheck source=tests/tools/common.sh
source "$(dirname "$0")/common.sh"

JDWP=-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:0

await_port() {
    await out 'Listening for transport dt_socket'
    port=$(sed -n 's/^Listening for transport dt_socket at address: //p' out)
}

# session KIND FILE VM... writes what the client sees, and then what the program printed.
session() {
    start "${@:3}" "$JDWP" Debuggee
    await_port
    client JdiSession "$port" "$1" >"$2"
    finish 0
    grep -v '^Listening' out >>"$2"
}

same_session() {
    session "$1" expected "${STOCK[@]}"
    for flag in -XX:SpillwayStressGC=211 -XX:SpillwaySeed=1 -XX:SpillwayCompileThreshold=1; do
        session "$1" log "${OURS[@]}" "$flag"
        diff expected log
    done
}

test_a_jdi_client_sees_the_same_as_on_the_stock_vm() {
    same_session tour
    says 'balance 1407 after 3 calls'
}

test_a_jdi_client_swaps_a_running_method_as_on_the_stock_vm() {
    same_session swap
    says 'obsolete: [true, false]'
    says 'balance 560 after 2 calls'
}

attach_jdb() {
    await_port
    mkfifo commands
    : >log
    timeout 120 "$JDK/bin/jdb" -attach "127.0.0.1:$port" <commands >>log 2>&1 8>&- &
    exec 9>commands
    await log "${1:-main[1]}"
}

# ask COMMAND ANSWER
ask() {
    : >log
    echo "$1" >&9
    await log "$2"
    # At a stop, jdb is ready only once it has shown its prompt. One before the answer is the last command's.
    [[ $2 != *line=* && $2 != *'will be'* ]] || await log "$2" 'main[1]'
}

test_jdb_breaks_steps_looks_and_changes() {
    start "${OURS[@]}" "$JDWP" Debuggee
    attach_jdb
    ask 'stop in Debuggee.deposit' 'Deferring breakpoint'
    ask 'catch java.lang.IllegalStateException' 'java.lang.IllegalStateException'
    ask cont 'Debuggee.deposit(), line=11'
    ask where 'Debuggee.main (Debuggee.java:28)'
    ask 'set amount = 2' 'amount = 2 = 2'
    ask next 'line=12'
    ask locals 'interest = 1'
    ask 'print this.names.size() + Debuggee.countDown(4)' ' = 1'
    ask 'dump this' 'balance: 10'
    ask threads Finalizer
    ask 'clear Debuggee.deposit' 'Removed'
    ask 'watch Debuggee.balance' 'Set watch modification'
    ask cont 'is 10, will be 13'
    ask 'unwatch Debuggee.balance' 'Removed'
    ask cont 'to be caught at: Debuggee.main(), line=32'
    ask cont 'The application exited'
    finish 0
    grep -q 'balance 313 after 3 calls' out
}

test_jdb_attaches_to_a_hot_loop_and_changes_its_course() {
    start "${OURS[@]}" "${JDWP/suspend=y/suspend=n}" Spinner
    await out hot
    attach_jdb 'Initializing jdb'
    ask 'stop at Spinner:9' 'Spinner.main(), line=9'
    ask 'clear Spinner:9' Removed
    ask 'stop in Spinner.twice' 'Set breakpoint'
    ask cont 'Spinner.twice(), line=3'
    ask 'clear Spinner.twice' Removed
    ask 'step up' 'Spinner.main(), line='
    ask 'set limit = 0' 'limit = 0 = 0'
    ask cont 'The application exited'
    finish 0
    grep -q 'the sum is right' out
}

test_jdb_breaks_in_a_frame_that_was_waiting_before_it_came() {
    start "${OURS[@]}" "${JDWP/suspend=y/suspend=n}" Stuck
    await out stuck
    attach_jdb 'Initializing jdb'
    ask "stop at Stuck:$(grep -n "next == '!'" "$ROOT/tests/tools/java/Stuck.java" | cut -d: -f1)" 'Set breakpoint'
    printf A >&8
    await log 'main[1]'
    ask 'print next' 'next = 65'
    echo exit >&9
    finish 0
}

test_the_agent_listens_on_loopback_unless_told_otherwise() {
    start "${OURS[@]}" -agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=0 Stuck
    await_port
    grep -qE "^ *[0-9]+: 0*(FFFF0000)?0100007F:$(printf %04X "$port") " /proc/net/tcp /proc/net/tcp6 --no-filename
    finish 0
}

# The order in which two threads print depends on every turn that the scheduler gives.
RACE='StringBuffer order = new StringBuffer(); Runnable racer = () -> { for (int i = 0; i < 3000; i++) order.append(Thread.currentThread().getName()); }; Thread a = new Thread(racer, "a"), b = new Thread(racer, "b"); a.start(); b.start();'

# One that nothing uses, below those that the system hands out to other tests.
spare_port() {
    local port=$((10000 + BASHPID % 5000))
    while grep -qs ":$(printf %04X "$port") " /proc/net/tcp /proc/net/tcp6; do port=$((port + 1)); done
    echo "$port"
}

# replay_for_debugger FAULT STATEMENT EXPECTED-ERROR runs a case, and starts its replay with a timeout of a second.
replay_for_debugger() {
    case_of look "$RACE int wanted = 4096; try {
            $2 } catch (Error e) { } a.join(); b.join(); System.out.println(\"order \" + order.toString().hashCode() + \" \" + b.getId() + \" \" + new Object().hashCode());" \
        "faults: [{$1, at: {line: Main.java:3}}]" "expect: {error: $3}" 'limits: {direct: 1m}' 'timeout: 60s' >a.yaml
    exits 0 run a.yaml
    token=$(jq -r '.cases[0].replay' spillway-out/results.json)
    sed -i 's/timeout: 60s/timeout: 1s/' spillway-out/replay/*.cases
    start "$SPILLWAY" replay "$token" --debug "$(spare_port)"
}

stops_at_the_fault() {
    replay_for_debugger "$@"
    await_port
    client JdiSession "$port" fault >log
    finish 0
    matches '^stopped at Main:3 .*wanted=4096'
    grep -qxF "$(grep '^order' "spillway-out/cases/$token.stdout")" out || fail "the run changed: $(cat out)"
}

test_a_replay_stops_at_a_refused_request() {
    stops_at_the_fault 'fail: heap' 'args = new String[wanted];' OutOfMemoryError
}

test_a_replay_stops_where_direct_memory_runs_out() {
    stops_at_the_fault 'exhaust: direct' 'java.nio.ByteBuffer.allocateDirect(wanted);' OutOfMemoryError
}

test_a_replay_stops_where_the_stack_overflows() {
    stops_at_the_fault 'exhaust: stack' 'wanted++;' StackOverflowError
}

test_jdb_stops_at_the_fault_with_the_heap_full() {
    replay_for_debugger 'exhaust: heap' 'args = new String[wanted];' OutOfMemoryError
    attach_jdb
    ask cont 'Main.main(), line=3'
    ask locals 'wanted = 4096'
    ask 'print java.nio.ByteBuffer.allocate(1000000)' OutOfMemoryError
    ask cont 'The application exited'
    finish 0
}

run_tests "$@"
