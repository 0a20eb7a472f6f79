#!/bin/sh
# usage: manual.sh RIGC
# Prints the manual page, made of what the tool's --help says.
set -eu
rigc=$1

# In a help text, a heading ends in a colon, and an indented row is a term, two spaces and its meaning.
to_roff() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/^[.']/\\\\\&&/" | awk '
        /^usage: / { print ".B " substr($0, 8); next }
        /^[A-Z][a-z]*:$/ { print ".PP"; print ".I " $0; next }
        /^  / {
            sub(/^ +/, "")
            match($0, /  +/)
            print ".TP"; print ".B " substr($0, 1, RSTART - 1); print substr($0, RSTART + RLENGTH)
            next
        }
        { print NF ? $0 : ".PP" }'
}

printf '%s\n' '.TH RIGC 1 "" rigc "User Commands"' '.SH NAME' 'rigc \- compile Blender rigs to C' '.SH SYNOPSIS'
overview=$("$rigc" --help)
printf '%s\n' "$overview" | to_roff
for command in $(printf '%s\n' "$overview" | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p'); do
    echo ".SH RIGC $command" | tr '[:lower:]' '[:upper:]'
    "$rigc" "$command" --help | to_roff
done
printf '%s\n' '.SH SEE ALSO' '.BR blender (1),' "and the manual in the docs folder of rigc's sources."
