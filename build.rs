//! Fails the build if a cosmetic's `assetKey` does not resolve, and gives Windows its icon.

// A dependency for its features alone, as `Cargo.toml` says.
use fastrand as _;
use set3d_storage::data::GameData;

fn main() {
    // `include_dir!` alone would miss a file that is added to `assets/`.
    println!("cargo::rerun-if-changed=assets");
    // Any mistake in the catalogue can hide such a key. Those in other files show on screen.
    for fault in GameData::load(None).1.iter().filter(|fault| fault.is_in_catalogue()) {
        println!("cargo::error=data/{fault}");
    }
    #[cfg(windows)]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some()
        && let Err(error) =
            winresource::WindowsResource::new().set_icon("packaging/icon.ico").compile()
    {
        println!("cargo::warning=the executable has no icon: {error}");
    }
}
