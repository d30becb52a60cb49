#!/usr/bin/env bash
# Runs page_test.js on index.html in headless Chromium. Runs in the folder that write_samples filled.
set -euo pipefail
here=$(dirname "$0")
profile=$(mktemp -d)
trap 'rm -rf "$profile"' EXIT

flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync
    --disable-component-update --user-data-dir="$profile" "--window-size=1280,800" --virtual-time-budget=5000)
((EUID != 0)) || flags+=(--no-sandbox)

for scenario in hostile incomplete large; do
    { cat "$scenario/index.html"; echo '<script>'; cat "$here/page_test.js"; echo '</script>'; } >"$profile/page.html"
    chromium "${flags[@]}" --dump-dom "file://$profile/page.html?$scenario" >"$profile/dom.html" 2>"$profile/log" ||
        { cat "$profile/log" >&2 && exit 1; }
    title=$(grep -a -m1 -o '<title>[^<]*' "$profile/dom.html")
    echo "$scenario: ${title#<title>}"
    [[ $title == "<title>all is well" ]]
done
