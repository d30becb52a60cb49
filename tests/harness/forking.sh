#!/usr/bin/env bash
# Cases that boot alike are forked from one VM. Nothing but the time may tell them from those that boot afresh.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/common.sh"

# twins STATEMENTS [KEY]... writes twins.yaml: a case that litters, and then three with these statements. By the last,
# which is named `after`, the server has read their classes and methods ahead. Each leaves its process's state in ./stat.
twins() {
    cat >twins.yaml <<END
defaults: {limits: {heap: 12m}, flags: [${flags-}]}
cases:
  - name: before
    program: {java: 'class Litter { public static void main(String[] a) throws Exception { new java.io.File("litter").mkdir(); } }'}
  - &twin
    name: first
    program:
      args: [one, "", two words, "é*", "@x"]
      stdin: typed
      java: |
        import java.nio.file.*;
        import java.util.*;
        public class Main {
            static List<Object> kept = new ArrayList<>();
            public static void main(String[] args) throws Exception {
                try { $1 } finally { kept = null; Files.write(Path.of("$PWD/stat"), Files.readAllBytes(Path.of("/proc/self/stat"))); }
            }
        }
END
    (($# < 2)) || printf '    %s\n' "${@:2}" >>twins.yaml
    printf '  - {<<: *twin, name: %s}\n' second after >>twins.yaml
}

# The kernel flags a process that has executed no program since it was forked.
was_forked() {
    (($(sed 's/.*) //' stat | cut -d' ' -f7) & 0x40))
}

account_of() {
    jq '.cases[-1] | {name, status, reasons, error}' "$1/results.json"
    cat "$1/cases/$(jq -r '.cases[-1].replay' "$1/results.json")".std{out,err} 2>/dev/null || true
}

# alike STATUS runs `after` forked and then alone.
alike() {
    exits "$1" run twins.yaml -j1 --out forked
    was_forked || fail "it was not forked"
    exits "$1" run twins.yaml -j1 --out fresh --case after
    ! was_forked || fail "it was forked"
    diff <(account_of forked) <(account_of fresh)
}

test_a_fork_has_the_same_heap_clock_hashes_and_schedule() {
    twins 'System.out.println(Runtime.getRuntime().freeMemory() + " " + System.nanoTime() + " " + new Object().hashCode());
                List<Thread> all = new ArrayList<>();
                for (char c : "abc".toCharArray()) all.add(new Thread(() -> { for (int i = 0; i < 300; i++) System.out.print(c); }));
                for (Thread t : all) t.start();
                for (Thread t : all) t.join();
                System.out.println(new Random().nextLong() + " " + Set.of(1, 2, 3, 4, 5));
                try { for (;;) kept.add(new byte[8]); } catch (OutOfMemoryError e) { int n = kept.size(); kept = null; System.out.println(n); }' \
        'expect: {error: OutOfMemoryError, region: heap}'
    alike 0
    grep -qE 'ab|ac|ba|ca' forked/cases/*.stdout
}

# The order decides where allocation windows end, and a clone that does not fit one moves the clock.
test_a_fork_has_made_the_launchers_objects_in_the_same_order() {
    twins 'var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
                field.setAccessible(true);
                var unsafe = (sun.misc.Unsafe) field.get(null);
                var early = Class.forName("sun.launcher.LauncherHelper").getDeclaredField("outBuf");
                Object[] all = {System.out, unsafe.getObject(unsafe.staticFieldBase(early), unsafe.staticFieldOffset(early)), args, args[0]};
                for (int i = 1; i < all.length; i++) System.out.println(unsafe.getInt(all, 16L + 4 * i) - unsafe.getInt(all, 16L));'
    alike 0
}

test_a_fork_has_its_own_arguments_input_properties_and_folder() {
    twins 'System.out.println(List.of(args) + new String(System.in.readAllBytes()) + new java.io.File(".").list().length);
                System.out.println(System.getProperties().keySet() + System.getProperty("sun.java.command") + System.getProperty("java.class.path"));
                System.out.println(java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments().size());
                Files.writeString(Path.of("own"), "x");
                System.out.println(new java.io.File("own").getAbsoluteFile().length() + " " + new ProcessBuilder("test", "-f", "own").start().waitFor());' \
        'expect: {stdout: ["[one, , two words, é*, @x]typed0", "1 0"]}'
    alike 0
}

test_a_fork_shows_its_own_command_and_flags() {
    twins 'String command = Files.readString(Path.of("/proc/self/cmdline")).replace((char) 0, (char) 32);
                System.out.println(command.replaceAll("=/[^ ]*", ""));
                System.out.println(java.lang.management.ManagementFactory.getPlatformMXBean(com.sun.management.HotSpotDiagnosticMXBean.class)
                        .getVMOption("SpillwayForkServer"));' 'expect: {stdout: [Main one  two words, "value: false"]}'
    alike 0
}

test_a_fork_ends_as_a_fresh_vm_does() {
    twins 'Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook"))); throw new IllegalStateException();'
    alike 1
    holds '.cases[1].reasons | any(contains("IllegalStateException"))' forked
}

test_a_fork_loads_and_charges_classes_as_a_fresh_vm_does() {
    twins 'System.out.println(java.util.stream.Stream.of(3, 1, 2).sorted().map(n -> "n" + n).toList());
                System.out.println(java.lang.management.ManagementFactory.getClassLoadingMXBean().getLoadedClassCount());
                for (var pool : java.lang.management.ManagementFactory.getMemoryPoolMXBeans()) System.out.println(pool.getUsage());' \
        'expect: {stdout: "[n1, n2, n3]"}'
    alike 0
}

test_a_class_that_was_read_ahead_can_still_be_refused() {
    twins 'try { new java.util.concurrent.ConcurrentSkipListMap<>(); } catch (OutOfMemoryError e) { System.out.println("refused"); }
                System.out.println(new java.util.concurrent.ConcurrentSkipListMap<>(Map.of(1, 2)));' \
        'faults: [{fail: metaspace}]' \
        'expect: {error: OutOfMemoryError, region: metaspace, stdout: [refused, "{1=2}"]}'
    alike 0
}

test_a_fork_counts_its_own_lines() {
    twins 'for (int i = 0; i < 7; i++) kept.add(i);'
    exits 0 run twins.yaml -j1 --coverage --out forked
    was_forked || fail "it was not forked"
    exits 0 run twins.yaml --coverage --out fresh --case after
    lines_of_after() { sed -n '/^TN:.*after/,/^end_of_record/p' "$1/coverage.info" | grep -E '^(DA|BRDA|FNDA):'; }
    lines_of_after fresh | grep -q ',7$'
    diff <(lines_of_after forked) <(lines_of_after fresh)
}

test_a_fork_fires_its_own_faults() {
    twins 'for (int i = 0; i < 9; i++) kept.add(new int[i]);' 'faults: [{fail: heap, request: 5}]' \
        'expect: {error: OutOfMemoryError, region: heap, caught: false}'
    alike 0
}

test_a_main_class_that_is_missing_or_fails_to_initialise_fails_alike() {
    cat >twins.yaml <<'END'
cases:
  - {name: missing, program: {java: 'class A { public static void main(String[] a) {} }', main: B}}
  - {name: broken, program: {java: 'class A { static int n = 1 / "".length(); public static void main(String[] a) {} }'}}
  - {name: exits, program: {java: 'class A { public static void main(String[] a) { System.exit(7); } }'}}
END
    exits 1 run twins.yaml -j1 --out forked
    for name in missing broken exits; do
        exits 1 run twins.yaml --case $name --out $name
        diff <(jq '.cases[0] | {status, reasons}' $name/results.json) \
            <(jq --arg name $name '.cases[] | select(.name == $name) | {status, reasons}' forked/results.json)
    done
    diff <(cat forked/cases/*.stderr | sort) <(cat {missing,broken}/cases/*.stderr | sort)
}

test_what_a_boot_prints_or_opens_belongs_to_each_case() {
    flags=-XX:+PrintGC twins '' 'expect: {stdout: Using Serial}'
    exits 0 run twins.yaml -j1
    flags='"-Xlog:gc:file=gc.log"' twins 'System.out.println(Files.readString(Path.of("gc.log")));' 'expect: {stdout: Using Serial}'
    exits 0 run twins.yaml -j1
}

test_a_boot_that_has_seen_its_class_path_is_not_shared() {
    flags=-Djdk.module.main=java.base twins ''
    exits 0 run twins.yaml -j1
}

test_idle_servers_leave_descriptors_for_the_cases() {
    {
        echo "defaults: {program: {java: 'class A { public static void main(String[] a) {} }'}}"
        echo cases:
        for round in 1 2; do printf "  - {name: $round-%s, flags: -Dgroup=%s}\n" {1..20}{,}; done
    } >cases.yaml
    ulimit -n 64
    exits 0 run cases.yaml -j1
}

test_a_boot_that_fails_fails_each_case() {
    flags=-XX:MaxMetaspaceSize=1k twins ''
    exits 1 run twins.yaml -j1
    holds '[.cases[].status] == ["error", "error", "error", "error"]'
}

test_the_cases_after_a_killed_server_still_run() {
    for means in destroyForcibly destroy; do
        {
            case_of kills 'ProcessHandle self = ProcessHandle.current();
            for (ProcessHandle other : self.parent().get().children().toList())
                if (!other.equals(self) && other.info().commandLine().orElse("").contains("ForkServer"))
                    System.out.println("killed " + other.'$means'());' 'expect: {stdout: killed true}' |
                sed 's/^ \{12\}/          /'
            for name in follows next; do
                case_of $name 'Thread.sleep(1000); System.out.println("ran");' 'expect: {stdout: ran}' | tail -n +2
            done
        } >cases.yaml
        exits 0 run cases.yaml -j1
    done
}

run_tests "$@"
