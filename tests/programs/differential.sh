# shellcheck shell=bash
# Functions that run a command on the stock VM and on ours, and compare the two. The caller sets `jdk` and `vm`.
# Each run has an empty working folder; its output, exit status and the files that it leaves there are compared.

: "${jdk:?}" "${vm:?}"
export JAVA_HOME=$jdk PATH=$jdk/bin:$PATH LC_ALL=C.UTF-8 TZ=UTC
unset JDK_ALTERNATE_VM JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS CLASSPATH
runs=$(mktemp -d)
trap 'rm -rf "$runs"' EXIT

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

# record NAME COMMAND...: keeps the run under $runs/NAME. All runs use one path, which may show in their output.
record() {
    local name=$1 status=0
    shift
    mkdir "$runs/work" "$runs/$name"
    (cd "$runs/work" && exec timeout --kill-after=5 "${time_limit:-120}" "$@") \
        </dev/null >"$runs/$name/stdout" 2>"$runs/$name.stderr" || status=$?
    echo "$status" >"$runs/$name/status"
    mv "$runs/work" "$runs/$name/files"
    if ((status == 124)); then fail_run "$name" "the $name run timed out"; fi
}

fail_run() {
    tail -n 30 "$runs/$1/stdout" "$runs/$1.stderr" >&2
    fail "$2"
}

record_stock() {
    record stock "$@"
    [[ -s $runs/stock/stdout ]] || fail_run stock "the stock VM printed nothing, so there is nothing to compare"
}

# expect_same NAME COMMAND...: every JVM that the command starts is ours.
expect_same() {
    local name=$1
    shift
    record "$name" env JDK_ALTERNATE_VM="$vm" "$@"
    diff -ru "$runs/stock" "$runs/$name" >"$runs/differences" && return
    head -n 100 "$runs/differences" >&2
    fail_run "$name" "the $name run differs from the stock VM's"
}

[[ $(JDK_ALTERNATE_VM=$vm java --version 2>&1) == *"Spillway VM"* ]] || fail "java does not start the VM in $vm"
