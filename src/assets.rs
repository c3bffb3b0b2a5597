//! Serves `assets/` from inside the binary, and tracks what has to load before the first screen.

use std::path::Path;

use bevy::{
    asset::io::{
        AssetSourceBuilder, AssetSourceId,
        memory::{Dir, MemoryAssetReader},
    },
    prelude::*,
};
use include_dir::{DirEntry, include_dir};

/// The folders of `assets/` that Bevy loads from. A browser fetches the sounds later instead.
static FOLDERS: &[(&str, include_dir::Dir)] = &[
    ("fonts", include_dir!("$CARGO_MANIFEST_DIR/assets/fonts")),
    ("shaders", include_dir!("$CARGO_MANIFEST_DIR/assets/shaders")),
    #[cfg(not(target_family = "wasm"))]
    ("audio", include_dir!("$CARGO_MANIFEST_DIR/assets/audio")),
];

/// Replaces the default asset source. It has to come before Bevy's `AssetPlugin`.
pub fn source(app: &mut App) {
    fn copy(folder: &Path, entries: &'static [DirEntry], into: &Dir) {
        for entry in entries {
            match entry {
                DirEntry::Dir(dir) => copy(folder, dir.entries(), into),
                DirEntry::File(file) => {
                    into.insert_asset(&folder.join(file.path()), file.contents())
                }
            }
        }
    }
    let root = Dir::default();
    FOLDERS.iter().for_each(|(name, folder)| copy(name.as_ref(), folder.entries(), &root));
    let source =
        AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
    app.register_asset_source(AssetSourceId::Default, source);
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Preloaded>();
}

/// The assets that the loading screen waits for.
#[derive(Resource, Default)]
pub struct Preloaded(Vec<UntypedHandle>);

impl Preloaded {
    /// Starts loading an asset, and keeps it loaded.
    pub fn load<A: Asset>(world: &mut World, path: &'static str) -> Handle<A> {
        let handle = world.resource::<AssetServer>().load(path);
        world.resource_mut::<Self>().wait_for(handle)
    }

    /// Has the loading screen wait for an asset that is on its way already, and keeps it loaded.
    pub fn wait_for<A: Asset>(&mut self, handle: Handle<A>) -> Handle<A> {
        self.0.push(handle.clone().untyped());
        handle
    }

    /// Whether every asset has loaded or failed to.
    pub fn is_done(&self, server: &AssetServer) -> bool {
        self.0
            .iter()
            .map(|handle| server.load_state(handle))
            .all(|it| it.is_loaded() || it.is_failed())
    }
}
