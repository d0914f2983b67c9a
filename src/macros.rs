//! The macros that kernels share.

/// Unwraps an `Option` that an invariant keeps from being `None`.
///
/// Tests and the fuzzer panic if it is. A release build has no panic path, so there this returns
/// from the function, or evaluates what follows `else`.
macro_rules! known {
    ($option:expr) => {
        known!($option, else return Default::default())
    };
    ($option:expr, else $otherwise:expr) => {
        match $option {
            Some(value) => value,
            None => {
                $crate::macros::broken_invariant();
                $otherwise
            }
        }
    };
}

#[cold]
#[track_caller]
pub(crate) fn broken_invariant() {
    debug_assert!(false, "an invariant of gridpath is broken");
}

/// Repeats a statement for each value, which the compiler then sees as a constant.
macro_rules! unrolled {
    ($name:ident in [$($value:expr),*] => $body:expr) => {{
        $({
            let $name = $value;
            $body;
        })*
    }};
}

/// Repeats a statement for each of a run of directions that has its bit in `$ways`. It is unrolled, unless
/// flash is scarce.
macro_rules! each_way {
    ($way:ident in $ways:expr, [$first:literal $(, $rest:literal)*] => $body:expr) => {
        if $crate::SMALL {
            for $way in $first..$first + [$first $(, $rest)*].len() as u8 {
                each_way!(one $way in $ways => $body);
            }
        } else {
            unrolled!($way in [$first $(, $rest)*] => each_way!(one $way in $ways => $body));
        }
    };
    (one $way:ident in $ways:expr => $body:expr) => {{
        let $way = $crate::moves::Direction($way);
        if $ways >> $way.0 & 1 != 0 {
            $body
        }
    }};
}
