//! Links GCC's unwinder into the binary where it can. Loading `libgcc_s` takes a tenth of a short run.

use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    let variable = |name: &str| env::var(name).unwrap_or_default();
    let is_native_glibc = variable("TARGET").ends_with("-linux-gnu") && variable("TARGET") == variable("HOST");
    if !is_native_glibc || variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static") {
        return;
    }
    let Ok(found) = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output() else { return };
    let archive = String::from_utf8_lossy(&found.stdout);
    if Path::new(archive.trim()).is_file() {
        println!("cargo::rustc-link-arg-bins=-Wl,--push-state,--whole-archive,{},--pop-state", archive.trim());
    }
}
