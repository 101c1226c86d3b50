//! Names the shared library, so that a program finds it wherever it is installed.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux" | "android") => println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libcamrig_c.so"),
        Ok("macos") => println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libcamrig_c.dylib"),
        _ => {}
    }
}
