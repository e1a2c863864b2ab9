//! Picks the instruction set when the program starts. Internal to Zeitnot: its API may change in any release.
//!
//! `cargo install` builds for the plainest CPU. Hot code is therefore generic over [`Cpu`] and compiled twice. Only
//! code that is inlined into the closure given to [`Cpu::run`] gets the wider instructions, so hot functions are
//! `#[inline(always)]`, and a recursive one calls `run` again at each level.
#![allow(unsafe_code)]

mod eight;

use std::sync::OnceLock;

pub use eight::{Eight, ROUNDER};

/// Proof that an instruction set is present.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Calls `work`, compiled for this instruction set. Mark the closure `#[inline(always)]`.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// `sum + a * b`. It rounds twice, as every processor can, so that all paths give the same bits.
    #[inline(always)]
    fn add_product(self, sum: Eight, a: Eight, b: Eight) -> Eight {
        sum + a * b
    }
}

/// Whatever the compiler's target has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// AVX2, FMA, BMI1, BMI2, LZCNT and POPCNT. Only [`Path::all`] makes one.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(Option<Avx512>);

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    /// For the few loops that are worth compiling a third time.
    #[inline(always)]
    pub fn wider(self) -> Option<Avx512> {
        self.0
    }
}

#[cfg(target_arch = "x86_64")]
impl Cpu for Avx2 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
        fn widened<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: an `Avx2` exists only after these features were detected.
        unsafe { widened(work) }
    }

    #[inline(always)]
    fn add_product(self, sum: Eight, a: Eight, b: Eight) -> Eight {
        use std::arch::x86_64::{_mm256_add_ps, _mm256_mul_ps};

        use bytemuck::must_cast as cast;
        // SAFETY: an `Avx2` exists only after AVX2 was detected.
        cast(unsafe { _mm256_add_ps(cast(sum), _mm256_mul_ps(cast(a), cast(b))) })
    }
}

/// All that [`Avx2`] has, and AVX-512 with BW, VNNI and VBMI2. The older processors that lack VBMI2 lower their clock
/// for wide vectors.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(());

#[cfg(target_arch = "x86_64")]
impl Cpu for Avx512 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512vnni")]
        fn widened<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: an `Avx512` exists only after these features were detected.
        unsafe { widened(work) }
    }
}

/// The compiler's target has it already, so this only chooses the kernels that were written for it.
#[cfg(target_arch = "aarch64")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon(());

#[cfg(target_arch = "aarch64")]
impl Cpu for Neon {
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// For training, where speed matters and the last bit does not: it rounds a product and its sum once.
#[derive(Clone, Copy, Debug)]
pub struct Fused<C>(pub C);

impl Cpu for Fused<Portable> {
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.run(work)
    }
}

#[cfg(target_arch = "aarch64")]
impl Cpu for Fused<Neon> {
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.run(work)
    }
}

#[cfg(target_arch = "x86_64")]
impl Cpu for Fused<Avx2> {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.run(work)
    }

    #[inline(always)]
    fn add_product(self, sum: Eight, a: Eight, b: Eight) -> Eight {
        use bytemuck::must_cast as cast;
        // SAFETY: an `Avx2` exists only after FMA was detected.
        cast(unsafe { std::arch::x86_64::_mm256_fmadd_ps(cast(a), cast(b), cast(sum)) })
    }
}

/// One of the compiled code paths. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

impl Path {
    /// Those that this machine has, from the slowest.
    pub fn all() -> Vec<Path> {
        let mut paths = vec![Path::Portable];
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
        {
            paths.push(Path::Avx2(Avx2(None)));
            if is_x86_feature_detected!("avx512f")
                && is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512vnni")
                && is_x86_feature_detected!("avx512vbmi2")
            {
                paths.push(Path::Avx2(Avx2(Some(Avx512(())))));
            }
        }
        #[cfg(target_arch = "aarch64")]
        if std::arch::is_aarch64_feature_detected!("neon") {
            paths.push(Path::Neon(Neon(())));
        }
        paths
    }

    pub fn best() -> Path {
        Path::all().pop().unwrap_or(Path::Portable)
    }

    /// The best path, unless `ZEITNOT_CPU` names another that this machine has.
    pub fn in_use() -> Path {
        static CHOSEN: OnceLock<Path> = OnceLock::new();
        *CHOSEN.get_or_init(|| {
            let wanted = std::env::var("ZEITNOT_CPU").unwrap_or_default();
            Path::all().into_iter().find(|path| path.name().eq_ignore_ascii_case(&wanted)).unwrap_or_else(Path::best)
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Path::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Path::Avx2(cpu) => cpu.wider().map_or("avx2", |_| "avx512"),
            #[cfg(target_arch = "aarch64")]
            Path::Neon(_) => "neon",
        }
    }
}

/// Evaluates `$body` with `$cpu` bound to the [`Cpu`] of `$path`.
#[macro_export]
macro_rules! dispatch {
    ($path:expr, |$cpu:ident| $body:expr) => {
        match $path {
            $crate::Path::Portable => {
                let $cpu = $crate::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::Path::Avx2($cpu) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::Path::Neon($cpu) => $body,
        }
    };
}
