//! The search's tuned numbers. They are constants, but with the feature `tuning` each is also an option, for all the
//! engines of a process at once.

/// Makes a function for each number, and with the feature `tuning` a list of them all, `TUNABLES`.
macro_rules! tunable {
    ($($(#[$doc:meta])* $name:ident = $value:literal;)*) => {
        #[cfg(not(feature = "tuning"))]
        mod tuned {
            $($(#[$doc])* pub const fn $name() -> i32 {
                $value
            })*
        }

        #[cfg(feature = "tuning")]
        mod tuned {
            #[allow(non_camel_case_types)]
            enum Place { $($name),* }

            pub static TUNABLES: [crate::tunable::Tunable; [$($value),*].len()] =
                [$(crate::tunable::Tunable::new(stringify!($name), $value)),*];

            $($(#[$doc])* #[inline(always)] pub fn $name() -> i32 {
                TUNABLES[Place::$name as usize].get()
            })*
        }

        #[cfg(feature = "tuning")]
        pub(crate) use self::tuned::TUNABLES;
        use self::tuned::{$($name),*};
    };
}
pub(crate) use tunable;

#[cfg(feature = "tuning")]
pub use self::options::{Tunable, all};

#[cfg(feature = "tuning")]
mod options {
    use std::sync::atomic::AtomicI32;
    use std::sync::atomic::Ordering::Relaxed;

    use crate::{history, picker, search, threats, time};

    pub struct Tunable {
        pub name: &'static str,
        pub default: i32,
        value: AtomicI32,
    }

    impl Tunable {
        pub const fn new(name: &'static str, default: i32) -> Tunable {
            Tunable { name, default, value: AtomicI32::new(default) }
        }

        /// Some are divisors, so none may come to zero.
        pub fn range(&self) -> (i32, i32) {
            ((self.default / 4).max(1), 3 * self.default)
        }

        #[inline(always)]
        pub fn get(&self) -> i32 {
            self.value.load(Relaxed)
        }

        pub fn set(&self, value: i32) {
            self.value.store(value, Relaxed);
        }
    }

    pub fn all() -> impl Iterator<Item = &'static Tunable> {
        let others = [&history::TUNABLES[..], &picker::TUNABLES, &threats::TUNABLES, &time::TUNABLES];
        search::TUNABLES.into_iter().chain(others).flatten()
    }
}
