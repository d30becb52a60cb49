#!/usr/bin/env bash
# The installed prefix and the Debian package work outside the checkout, for a user who is not root.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/common.sh"

as_user() {
    local drop=()
    ((EUID != 0)) || drop=(setpriv --reuid=65534 --regid=65534 --clear-groups)
    "${drop[@]}" env -i PATH=/usr/bin:/bin HOME="$PWD" JAVA_HOME="$JDK" "$@"
}

does_the_main_job() {
    local prefix=$1
    mkdir -m 777 home
    cd home
    as_user "$prefix/bin/spillway" init >log
    as_user "$prefix/bin/spillway" run cases.yaml --vm "$VM" >log 2>&1 || fail "the starter case did not pass"
    as_user "$prefix/bin/spillway" check --no-compile "$prefix/share/spillway/suites" >log
    as_user "$prefix/bin/spillway" run "$prefix/share/spillway/suites/lessons/03-native-stack.yaml" >log 2>&1 || fail "a case in C did not pass"
    as_user "$prefix/bin/spillway" learn 1 </dev/null >log 2>&1 || fail "the first lesson did not run"
    [[ $(stat -c %a .cache/spillway) == 700 && -f $prefix/lib/spillway/libjvm.so ]]
}

test_a_prefix_can_be_moved() {
    cmake --install "$BUILD" --prefix "$PWD/first" >log
    mv first "moved here"
    (does_the_main_job "$PWD/moved here")
    mv "moved here" a=b
    SPILLWAY=a=b/bin/spillway exits 3 run home/cases.yaml
    says "move Spillway"
}

test_the_package_holds_everything_and_names_its_dependencies() {
    cpack --config "$BUILD/CPackConfig.cmake" -B "$PWD" >log
    dpkg-deb --field spillway_*.deb Depends >log
    for package in openjdk-17-jdk-headless libyaml libjansson libffi zlib1g; do says "$package"; done
    dpkg-deb --extract spillway_*.deb root
    [[ -f root/usr/share/man/man1/spillway.1 && -f root/usr/share/doc/spillway/copyright ]]
    does_the_main_job "$PWD/root/usr"
}

run_tests "$@"
