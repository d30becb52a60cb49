# shellcheck shell=bash
# What the scripts share. Sourcing it moves to the root of the repository.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

step() {
    printf '\n== %s\n' "$*"
}

# Prints the packages of the given kinds in packages.txt that are not installed.
missing_packages() {
    local kind package
    while read -r kind package; do
        [[ -n $kind && " $* " == *" $kind "* ]] || continue
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            echo "$package"
    done <scripts/packages.txt
}

install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt-get here, so install the equivalents of scripts/packages.txt yourself." >&2
        return
    fi
    local missing as_root=()
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]})) || return 0
    step "Installing ${missing[*]}"
    if ((EUID != 0)); then
        as_root=(sudo)
        if ! command -v sudo >/dev/null || ! sudo true; then
            echo "That needs root. Have this run as root, then try again:" >&2
            echo "  apt-get update && apt-get install --no-install-recommends ${missing[*]}" >&2
            exit 3
        fi
    fi
    "${as_root[@]}" apt-get update -qq || echo "Some package lists are out of date; trying with those at hand." >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
}

# Takes options for CMake, and builds in $folder, or else in build/. A build folder that is already there keeps its generator.
build() {
    step "Building"
    local generator=(-G Ninja) folder=${folder:-build}
    [[ ! -f $folder/CMakeCache.txt ]] || generator=()
    cmake -S . -B "$folder" "${generator[@]}" --log-level=WARNING "$@"
    cmake --build "$folder" --parallel "$(nproc)"
}
