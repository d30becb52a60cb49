#!/usr/bin/env bash
# jps, jstat, jstack, jmap, jcmd, JMX and SIGQUIT against a running VM.
# shellcheck source=tests/tools/common.sh
source "$(dirname "$0")/common.sh"

start_stuck() {
    start "${OURS[@]}" -Xmx32m "$@" Stuck with arguments
    await out stuck
}

published() {
    compgen -G "/tmp/hsperfdata_*/$pid" || compgen -G "/tmp/.java_pid$pid*"
}

await_counters() {
    await "/tmp/hsperfdata_$(id -un)/$pid" java.threads.daemon
}

# The counters are sampled, so they show a collection only a moment after it.
jstat_shows() {
    tool jstat "$1" "$pid" && tail -n 1 log | awk "{ exit !($2) }"
}

test_jps_finds_it_and_jstat_follows_its_collections() {
    start_stuck
    await_counters
    tool jps -mv
    matches "^$pid Stuck with arguments .*-Xmx32m"
    echo >&8
    await out 'made garbage'
    eventually jstat_shows -gc "\$5 > 0 && \$7 > 0 && \$10 > 0 && \$13 > 0" || fail 'capacities or collections are missing'
    jstat_shows -gcutil "\$3 <= 100 && \$5 > 0 && \$7 > 0" || fail 'percentages are missing'
    finish 0
    if published; then fail 'it left a file'; fi
}

says_the_deadlock() {
    says 'Found one Java-level deadlock'
    matches '^"right" #[0-9]+ daemon prio=5 .* waiting for monitor entry'
    matches '- waiting to lock <0x[0-9a-f]{16}> \(a java.lang.Object\)'
    matches '- parking to wait for  <0x[0-9a-f]{16}> \(a java.util.concurrent.locks.ReentrantLock.NonfairSync\)'
    matches '- locked <0x[0-9a-f]{16}> \(a java.lang.Object\)'
    matches 'at java.io.FileInputStream.readBytes\(java.base@[^/]+/Native Method\)'
    says 'which is held by "left"'
}

test_jstack_and_sigquit_show_the_deadlock() {
    start_stuck
    kill -QUIT "$pid"
    await out 'tenured generation'
    cp out log
    says_the_deadlock
    tool jstack -l "$pid"
    says_the_deadlock
    grep -A1 'Locked ownable' log | grep -q NonfairSync
    [[ $(stat -c %a "/tmp/.java_pid$pid") == 600 ]]
    finish 0
    if published; then fail 'it left a file'; fi
}

test_jmap_counts_instances_and_dumps_the_heap() {
    start_stuck
    tool jmap -histo:live "$pid"
    matches '^ +[0-9]+: +1234 +29616  Stuck.Node$'
    tool jmap -dump:live,format=b,file=a.hprof "$pid"
    says 'Heap dump file created'
    finish 0
    client DumpReader a.hprof Stuck >log
    says 'nodes 1234, first 1233'
}

# answers COMMAND TEXT
answers() {
    # shellcheck disable=SC2086
    tool jcmd "$pid" $1 || true
    says "$2"
}

test_jcmd_answers_each_command() {
    start_stuck
    printf '%s\n' help GC.run GC.heap_info GC.class_histogram Thread.print VM.flags VM.metaspace VM.stringtable VM.version \
        VM.command_line VM.system_properties VM.uptime "GC.heap_dump -gz=1 \"$PWD/a b.gz\"" >commands
    tool jcmd "$pid" -f commands
    for text in GC.heap_info 'eden space' "Stuck\$Node" 'Found 1 deadlock' -XX:MaxHeapSize=33554432 "'app'" 'Number of entries' \
        'Spillway VM version' 'java_command: Stuck with arguments' java.class.path= 'Heap dump file created'; do
        says "$text"
    done
    gzip -t 'a b.gz'
    answers "GC.heap_dump $PWD/commands" 'File exists'
    answers 'GC.heap_dump -overwrite x' "Unknown argument '-overwrite'"
    answers GC.nothing 'Unknown diagnostic command'
    finish 0
}

test_a_jmx_client_reads_the_pools_as_jconsole_does() {
    start_stuck -Djava.rmi.server.hostname=127.0.0.1
    client JmxClient "$pid" >log
    says 'runs Stuck with arguments'
    matches '^Eden Space uses [0-9]+'
    matches '^Tenured Gen uses [1-9]'
    matches '^Metaspace uses [1-9]'
    says 'deadlocked: 2'
    finish 0
}

test_nothing_is_left_when_a_signal_or_a_full_heap_ends_it() {
    start_stuck
    tool jcmd "$pid" VM.version
    kill -TERM "$pid"
    await_end 143
    if published; then fail 'a signal left a file'; fi
    start_stuck -XX:+ExitOnOutOfMemoryError
    await_counters
    echo '!' >&8
    finish 3
    if published; then fail 'a full heap left a file'; fi
}

test_a_java_agent_is_loaded_into_it() {
    agent_jar
    start_stuck
    client Greeter "$pid" "$PWD/agent.jar"
    await out 'agent attached, may retransform: true'
    finish 0
}

test_a_seeded_run_publishes_nothing() {
    start_stuck -XX:SpillwaySeed=1
    touch ".attach_pid$pid"
    kill -QUIT "$pid"
    await out 'Full thread dump'
    if published; then fail 'it can be found'; fi
    finish 0
}

run_tests "$@"
