//! Hands the target that `ZEITNOT_FUZZ_TARGET` names to libFuzzer. With none named, it lists them.
#![no_main]

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs, io, process};

use zeitnot_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let names = TARGETS.map(|target| target.name).join(" ");
    let Ok(name) = env::var("ZEITNOT_FUZZ_TARGET") else {
        println!("{names}");
        process::exit(0);
    };
    TARGETS.into_iter().find(|target| target.name == name).unwrap_or_else(|| {
        eprintln!("there is no target {name:?}; they are {names}");
        process::exit(2);
    })
});

/// Writes the seeds and the dictionary, before libFuzzer looks for them.
fn prepare(target: &Target, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder.join("corpus"))?;
    for (number, seed) in (target.seeds)().iter().enumerate() {
        fs::write(folder.join(format!("corpus/seed-{number}")), seed)?;
    }
    let escaped = |word: &str| word.bytes().map(|byte| format!("\\x{byte:02x}")).collect::<String>();
    fs::write(folder.join("words"), target.words().map(|word| format!("\"{}\"\n", escaped(word))).collect::<String>())
}

libfuzzer_sys::fuzz_target!(
    init: {
        let target = *TARGET;
        if let Some(folder) = env::var_os("ZEITNOT_FUZZ_FOLDER") {
            prepare(target, Path::new(&folder)).expect("the target's folder can be written");
        }
    },
    |bytes: &[u8]| {
        (TARGET.run)(bytes);
    }
);
