#!/bin/sh
# usage: quick_cc.sh RUNTIME.a COMPILER ARGUMENT...
# Compiles without optimising, and with that archive in place of the runtime's sources, which take the longest.
runtime=$1
shift
for word in "$@"; do
    shift
    case ${word##*/} in
    rigc_*.c) ;;
    *) set -- "$@" "$word" ;;
    esac
done
exec "$@" -O0 "$runtime"
