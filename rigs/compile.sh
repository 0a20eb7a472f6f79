#!/bin/sh
# usage: compile.sh RIGC RECORDS [--check]
# Brings generated/ up to date with the maps and .blend files in rigs/. --check only tells, by its status, whether it is.
#
# Make cannot do this by itself: it cannot spell every file name, a map's outputs are named after the asset
# inside it, and rigc leaves the dates of unchanged outputs alone. So the folder RECORDS holds, for each
# map, the list of its outputs and the checksums of all that went in and came out.
set -eu
export LC_ALL=C
rigc=$1 records=$2 check=${3:-}
list="generated/rigc_all_rigs.h generated/rigc_all_rigs.c generated/rigc_all_rigs.poses.c"

# Output names are C identifiers, so splitting them at spaces is safe.
# shellcheck disable=SC2046
checksums() {
    cksum "$rigc" "$map" rigs/*.[pP][oO][sS][eE]3.[jJ][sS][oO][nN] $(cat "$record.outputs" 2>/dev/null) 2>&1 || true
}

# shellcheck disable=SC2086
list_checksums() {
    cksum "$rigc" $list "$records"/*.outputs "$records"/*.sums 2>&1 || true
}

is_recorded() { [ -f "$1" ] && [ "$("$2")" = "$(cat "$1")" ]; }

begin_work() {
    [ -z "$check" ] || exit 1
    mkdir -p "$records"
}

# Removes the files listed in $1 that no map claims any more, and $1 itself.
remove_orphans() {
    while read -r output; do
        grep -qsFx "$output" "$records"/*.outputs || rm -f "$output"
    done <"$1"
    rm "$1"
}

compile_map() {
    echo "$rigc gen $map -o generated"
    "$rigc" gen "$map" -o generated --depfile "$record.d" || return 1
    [ ! -f "$record.outputs" ] || mv "$record.outputs" "$record.earlier"
    tr -s ' :' '\n' <"$record.d" | grep '^generated/' | sort -u >"$record.outputs"
    [ ! -f "$record.earlier" ] || remove_orphans "$record.earlier"
    checksums >"$record.sums"
}

# The map of rigs/x.blend is rigs/x.json. Blender is needed only once that is out of date.
for blend in rigs/*.[bB][lL][eE][nN][dD]; do
    if [ -f "$blend" ] && ! "$rigc" export --check "$blend" -o "${blend%.*}.json" >/dev/null 2>&1; then
        begin_work
        echo "$rigc export $blend -o ${blend%.*}.json"
        # shellcheck disable=SC2086
        "$rigc" export --if-stale "$blend" -o "${blend%.*}.json" ${EXPORT_FLAGS:-}
    fi
done

for outputs in "$records"/*.outputs; do
    record=${outputs%.outputs}
    if [ -f "$outputs" ] && [ ! -f "rigs/${record##*/}" ]; then
        begin_work
        mv "$outputs" "$record.earlier"
        remove_orphans "$record.earlier"
    fi
done

set --
for map in rigs/*.[jJ][sS][oO][nN]; do
    case $map in *.[pP][oO][sS][eE]3.????) continue ;; esac
    [ ! -f "$map" ] || set -- "$@" "$map"
done

# A trial of the list comes first, since it finds two maps that would overwrite each other's C.
status=0 listed=
for map; do
    record=$records/${map##*/}
    is_recorded "$record.sums" checksums && continue
    begin_work
    [ -n "$listed" ] || "$rigc" gen --list-only "$@" -o "$records/trial"
    listed=yes
    compile_map || status=1
done
[ $status = 0 ] || exit 1

if ! is_recorded "$records/list" list_checksums; then
    begin_work
    "$rigc" gen --list-only "$@" -o generated
    list_checksums >"$records/list"
fi
