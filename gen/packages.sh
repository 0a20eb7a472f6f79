#!/bin/sh
# usage: packages.sh check|install NEED...
# Finds out which needs this machine lacks by trying them, and names or installs their Debian packages.
set -eu

has_header() {
    printf '#include <%s>\n' setjmp.h stdarg.h stddef.h stdint.h "$1" | $CC -E -x c - >/dev/null 2>&1
}

missing_packages() {
    for need in "$@"; do
        case $need in
        compiler) has_header stdio.h || printf ' gcc libc6-dev' ;;
        re2c) command -v "$RE2C" >/dev/null || printf ' re2c' ;;
        jansson) has_header jansson.h || printf ' libjansson-dev' ;;
        cmocka) has_header cmocka.h || printf ' libcmocka-dev' ;;
        esac
    done
}

fail() {
    echo "$1" >&2
    exit 1
}

action=$1
shift
missing=$(missing_packages "$@")
[ -n "$missing" ] || exit 0
[ "$action" = install ] || fail "Missing:$missing. Run 'make setup' to install what is missing."

command -v apt-get >/dev/null || fail "There is no apt-get here. Install your system's packages for:$missing"
as_root=
if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null || fail "There is no sudo here. As root, run: apt-get install$missing"
    as_root=sudo
fi
echo "Installing:$missing"
# One unreachable source fails the update, while the packages may still be there to install.
$as_root apt-get update -qq || true
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing

missing=$(missing_packages "$@")
[ -z "$missing" ] || fail "Still not found after installing:$missing. Check CC ($CC) and RE2C ($RE2C)."
