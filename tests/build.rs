//! The tests need only Rust and a C compiler, so those that merge with the real git are ignored where it is missing.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(no_git)");
    if std::process::Command::new("git").arg("--version").output().is_err() {
        println!("cargo::rustc-cfg=no_git");
    }
}
