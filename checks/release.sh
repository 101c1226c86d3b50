#!/usr/bin/env bash
# Sets release 0.1 beside today's crates. It needs that commit, so a clone with its history.
#
#   checks/release.sh build                 builds the release's own tests and examples against today's crates
#   checks/release.sh bench [SCENARIO...]   times today's update and the release's, turn about
set -euo pipefail

release=1498ea5
root="$(cd "$(dirname "$0")/.." && pwd)"
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$root/target}"
work="$root/target/beside-$release"
old="$work/release/crates"

if [[ ! -d "$old" ]]; then
    mkdir -p "$work/release"
    git -C "$root" archive "$release" | tar -x -C "$work/release"
    # One lock file cannot hold two packages of the same name and version.
    sed -i.orig 's/"0\.1\.0"/"0.0.1"/' "$work/release/Cargo.toml"
fi

mkdir -p "$work/beside"
manifest="$work/beside/Cargo.toml"
cp "$root/Cargo.lock" "$work/beside/"
cat >"$manifest" <<TOML
[workspace]

[package]
name = "beside-the-release"
edition = "2024"

[features]
serde = []
gltf = []
obj = []

[dependencies]
camrig = { path = "$root/crates/camrig", features = ["serde"] }
camrig-check = { path = "$root/crates/camrig-check" }
camrig-mesh = { path = "$root/crates/camrig-mesh" }
old-camrig = { package = "camrig", path = "$old/camrig", features = ["serde"] }
old-mesh = { package = "camrig-mesh", path = "$old/camrig-mesh", default-features = false }

[dev-dependencies]
allocation-counter = "0.8"
camrig-fixed = { path = "$root/crates/camrig-fixed" }
camrig-portal = { path = "$root/crates/camrig-portal" }
fastrand = "2"
glam = "0.33"
num-bigint = "0.4"
num-rational = "0.4"
num-traits = "0.2"
optimesh = "1.1"
proptest = { version = "1", default-features = false, features = ["std"] }
serde_json = "1"
tempfile = "3"
toml = "1"

[profile.dev]
debug = false

[[bin]]
name = "beside-the-release"
path = "$root/benches/release/main.rs"

[[example]]
name = "voxel_world"
path = "$old/camrig/examples/voxel_world.rs"
TOML
for crate in camrig camrig-fixed camrig-mesh camrig-portal; do
    printf '\n[[test]]\nname = "%s-suite"\npath = "%s"\n' "$crate" "$old/$crate/tests/suite/main.rs" >>"$manifest"
done

case "${1:-}" in
    build)
        rustfmt --check --edition 2024 "$root/benches/release/main.rs"
        cargo clippy --manifest-path "$manifest" --bins -- -D warnings
        cargo check --manifest-path "$manifest" --all-features --tests --examples
        ;;
    bench) cargo run --manifest-path "$manifest" --release -- "${@:2}" ;;
    *)
        echo "usage: $0 build | bench [SCENARIO...]" >&2
        exit 2
        ;;
esac
