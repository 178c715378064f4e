//! Chooses how the program is linked.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");

    // A program that can be loaded anywhere must correct every address in its tables of fonts, emoji
    // and Unicode each time that it starts. That takes a fifth of the time of a small job.
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("linux-gnu")) {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
