# shellcheck shell=bash disable=SC2154
# Sourced after .ci/targets.sh, by the scripts that race gridpath against plain C on the small jobs.

seed=1
[[ ! $* =~ --seed[\ =]([0-9]+) ]] || seed=${BASH_REMATCH[1]}
only=''
[[ ! $* =~ --only[\ =]([a-z-]+) ]] || only=${BASH_REMATCH[1]}

# Python would otherwise leave a cache beside its modules.
export PYTHONDONTWRITEBYTECODE=1

# record NAME: runs that program into $out/NAME.txt, and shows why if it fails.
record() {
    run_program "$1" >"$out/$1.txt" || { tail -n 3 "$out/$1.txt" && exit 1; }
}

# race_small_jobs FLAG...
race_small_jobs() {
    link_program small-jobs c-tests/budgets/small-jobs/*.c c-tests/common/print.c "-DSEED=$seed" "-DONLY=\"$only\"" "$@"
    record small-jobs
}
