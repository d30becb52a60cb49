#!/usr/bin/env bash
# Compile errors and the compile cache.
# The quoted snippets are for other programs to expand.
# shellcheck disable=SC2016
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/common.sh"

test_compile_errors_point_at_their_lines_and_nothing_runs() {
    printf 'class Helper {\n    int x = "text";\n}\n' >Helper.java
    cat >a.yaml <<'YAML'
cases:
  - name: java
    program:
      java: |
        public class Main {

            public static void main(String[] args) { missing(); }
        }
  - name: file
    program: {files: Helper.java}
  - name: assembly
    program:
      jasm: |
        public class A {
            public static Method main:"([Ljava/lang/String;)V" stack 1 locals 1 {
                no_such_instruction;
            }
        }
  - name: native
    program:
      main: Main
      native: |
        #include <jni.h>
        int broken(void) { return absent; }
YAML
    exits 2 run a.yaml --vm "$VM"
    says 'a.yaml:7:54: error: cannot find symbol'
    says 'Helper.java:2:13: error: incompatible types'
    says 'compiled for a.yaml:10'
    says 'a.yaml:16:'
    says 'a.yaml:24:35: error:'
    [[ ! -e spillway-out ]]
}

test_a_program_must_have_exactly_one_main_class_or_name_it() {
    cat >a.yaml <<'YAML'
cases:
  - {name: none, program: {java: "class A {}"}}
  - name: two
    program:
      java: "class A { public static void main(String[] a) {} static class B { public static void main(String[] a) {} } }"
YAML
    exits 2 check a.yaml
    says 'no class of this program has a `main` method'
    says 'several classes have a `main` method: A$B, A'
}

test_a_changed_source_or_class_path_is_compiled_again() {
    export SPILLWAY_CACHE=$PWD/cache
    mkdir lib
    printf '\xef\xbb\xbfpackage p; class Main { public static void main(String[] a) { System.out.print(q.Lib.N + 10); } }' >Main.java
    echo 'cases: {name: a, program: {files: Main.java, classpath: lib/*}, expect: {stdout: 11}}' >a.yaml
    sed 's|lib/[*]|&.jar|' a.yaml >suffix.yaml
    make_library 1
    exits 0 run suffix.yaml --vm "$VM"
    exits 0 run a.yaml --vm "$VM"
    make_library 2
    exits 1 run a.yaml --vm "$VM"
    sed -i 's/+ 10/+ 9/' Main.java
    exits 0 run a.yaml --vm "$VM"
}

make_library() {
    echo "package q; public class Lib { public static final int N = $1; }" >Lib.java
    "$JDK/bin/javac" -J-XX:TieredStopAtLevel=1 -d classes Lib.java
    "$JDK/bin/jar" cf lib/q.jar -C classes .
}

test_runs_at_once_share_a_cache_and_mend_a_damaged_entry() {
    export SPILLWAY_CACHE=$PWD/cache
    case_of a 'System.out.print("sound");' 'expect: {stdout: sound}' >a.yaml
    for damage in nothing content kind; do
        entries=(cache/classes/*)
        [[ $damage != content ]] || sed -i s/sound/wrong/ "${entries[0]}/classes/Main.class"
        [[ $damage != kind ]] || mkfifo "${entries[0]}/classes/Other.class"
        "$SPILLWAY" run a.yaml --vm "$VM" --out other >other.log &
        exits 0 run a.yaml --vm "$VM"
        wait $!
    done
    entries=(cache/classes/*)
    ((${#entries[@]} == 1))
    before=$(stat -c %i "${entries[0]}")
    exits 0 run a.yaml --vm "$JDK"
    echo rubbish | tee cache/vms/* >/dev/null
    exits 0 run a.yaml --vm "$JDK"
    [[ $(stat -c %i "${entries[0]}") == "$before" ]] || fail "a sound entry was compiled again"
}

test_only_entries_that_are_long_unused_are_pruned() {
    export SPILLWAY_CACHE=$PWD/cache
    stale=cache/classes/$(printf '%032d' 1) recent=cache/classes/$(printf '%032d' 2)
    mkdir -p "$stale" "$recent" cache/classes/mine
    touch -d '40 days ago' "$stale" cache/classes/mine
    case_of a '' >a.yaml
    exits 0 check a.yaml
    [[ ! -e $stale && -d $recent && -d cache/classes/mine ]]
}

test_a_cache_that_cannot_be_written_costs_only_a_warning() {
    case_of a '' >a.yaml
    SPILLWAY_CACHE=$PWD/a.yaml/cache exits 0 run a.yaml --vm "$VM"
    says 'cannot write the cache'
}

test_the_cache_is_its_owners_alone() {
    export SPILLWAY_CACHE=$PWD/cache
    case_of a '' >a.yaml
    exits 0 check a.yaml
    [[ $(stat -c %a cache cache/classes) == $'700\n700' ]] || fail "others can enter it"
    rm -r cache/classes
    mkdir cache/classes
    # Only root can give a folder away, and to anyone else /tmp is another's.
    chown nobody cache/classes 2>/dev/null || { rmdir cache/classes && ln -s /tmp cache/classes; }
    exits 0 check a.yaml
    says 'it belongs to another user'
}

test_the_name_of_a_class_cannot_steer_its_file() {
    export SPILLWAY_CACHE=$PWD/cache
    cat >a.yaml <<'YAML'
cases: {name: a, program: {jasm: 'class "../../../../escaped" {}'}}
YAML
    exits 2 check a.yaml
    says 'cannot hold `../`'
    [[ -z $(find . -name 'escaped*') ]]
}

test_missing_tools_and_folders_exit_with_3() {
    echo 'cases: {name: a, program: {jasm: "class A {}"}}' >a.yaml
    SPILLWAY_ASMTOOLS=absent.jar exits 3 check a.yaml
    says libasmtools-java
    TMPDIR=$PWD/absent exits 3 check a.yaml
    says 'cannot create a folder'
}

run_tests "$@"
