#!/bin/sh
# usage: install.sh install VERSION RIGC LIBRARY MANUAL
#        install.sh uninstall
# Reads PREFIX and DESTDIR from the environment.
set -eu
umask 022

case ${PREFIX:?} in
/*) prefix=$PREFIX ;;
\~/*) prefix=$HOME/${PREFIX#??} ;;
*) prefix=$PWD/$PREFIX ;;
esac
root=$DESTDIR$prefix

put() { # SOURCE DESTINATION [MODE]
    mkdir -p "$(dirname "$root/$2")"
    install -m "${3:-644}" "$1" "$root/$2"
}

put_tree() { # SOURCE DESTINATION
    find "$1" \( -name __pycache__ -o -name node_modules -o -name rules.mk \) -prune -o -type f -print |
        while read -r file; do put "$file" "$2/${file#"$1"/}"; done
}

# The shell, make and pkg-config all take a backslash before a space. The second rule is for sed itself.
put_template() { # SOURCE DESTINATION
    escaped=$(printf '%s\n' "$prefix" | sed -e "s/[ '\"()&;|#\\\\]/\\\\&/g" -e 's/[&|\\]/\\&/g')
    put "$1" "$2"
    sed -e "s|@PREFIX@|$escaped|g" -e "s|@VERSION@|$version|g" "$1" >"$root/$2"
}

remove_all() {
    rm -f "$root/bin/rigc" "$root/lib/librigc.a" "$root/lib/pkgconfig/rigc.pc" "$root/share/man/man1/rigc.1"
    rm -rf "$root/share/rigc" "$root/share/cmake/rigc"
}

# An older version's modules and runtime files must not stay beside the new ones.
remove_all
[ "$1" = install ] || exit 0

version=$2
put "$3" bin/rigc 755
put "$4" lib/librigc.a
put "$5" share/man/man1/rigc.1
put_tree gen/blender share/rigc/blender
put_tree gen/viewer share/rigc/viewer
for files in gen/targets/*/files; do put_tree "$files" "share/rigc/${files#gen/}"; done
put_tree runtime share/rigc/runtime
put gen/install/rigc-config.cmake share/cmake/rigc/rigc-config.cmake
put_template gen/install/rigc-config-version.cmake.in share/cmake/rigc/rigc-config-version.cmake
put_template gen/install/rigc.pc.in lib/pkgconfig/rigc.pc
put_template gen/install/rigc.mk.in share/rigc/rigc.mk
echo "Installed rigc $version in $root"
