//! Gives the main thread on Windows the stack that it has on Linux and macOS, in place of one megabyte.

const STACK_BYTES: usize = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = std::env::var("TARGET").expect("cargo names the target");
    if target.contains("windows") {
        let flag = if target.ends_with("msvc") { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{STACK_BYTES}");
    }
}
