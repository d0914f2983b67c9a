#!/usr/bin/env bash
# Boots a program linked with pc.S and pc.ld on Bochs's Ice Lake, which has the AVX-512 that QEMU lacks.
set -euo pipefail
program=$1

objcopy -O binary "$program" "$program.rom"
# Bochs 2.7 inverts the result of gf2p8affineqb. An immediate of all ones, in place of zero, undoes that.
if [[ $(bochs-bin --help 2>&1) == *"Emulator 2.7"* ]]; then
    objdump --disassemble --insn-width=15 "$program" |
        awk -F '\t' '/gf2p8affineqb +\$0x0,/ { sub(/ 00 *$/, "", $2); gsub(/^| /, "\\x", $2); print "s/(" $2 ")\\x00/$1\\xff/g;" }' |
        sort -u >"$program.patch"
    perl -0777 -pi "$program.patch" "$program.rom"
fi
echo continue >"$program.commands"

# Bochs reports a requested shutdown as a panic, with status 1.
TERM=dumb bochs-bin -q -f /dev/null -rc "$program.commands" \
    'cpu: model=corei7_icelake_u, reset_on_triple_fault=0' \
    'memory: guest=64, host=64' \
    "romimage: file=$program.rom" \
    'vgaromimage: file=/usr/share/bochs/VGABIOS-lgpl-latest' \
    'display_library: term' \
    'sound: driver=dummy' \
    'port_e9_hack: enabled=1' \
    'panic: action=fatal' \
    "log: $program.log" \
    </dev/null >"$program.out" 2>&1 || true

# The program's output lies between the debugger's view of the first instruction and Bochs's farewell.
sed -e '1,/^(0) /d' -e '/^====/,$d' "$program.out"
grep -q 'Shutdown port: shutdown requested' "$program.log" || { tail -n 40 "$program.log"; exit 1; }
