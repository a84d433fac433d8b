//! Link settings that shorten a cold start on Linux, which every live call pays for.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if !std::env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        return;
    }
    // Relocating the program takes longer than reading the policies. See docs/threat-model.md.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    // See `nominal_cpu_frequency` in the V8 adapter.
    if std::env::var_os("CARGO_FEATURE_V8").is_some() {
        println!(
            "cargo::rustc-link-arg-bins=-Wl,--wrap=_ZN4absl13base_internal19NominalCPUFrequencyEv"
        );
    }
}
