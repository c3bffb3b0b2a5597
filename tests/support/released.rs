//! The files in `tests/released`, which a released game and server wrote. They are never edited, and
//! every later change has to open them whole. Their accounts exist nowhere else.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// A file or folder that release 841968a wrote.
pub fn path(name: &str) -> PathBuf {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut candidates = package.ancestors().map(|dir| dir.join("tests/released/841968a"));
    candidates.find(|dir| dir.exists()).expect("the repository").join(name)
}

/// Copies the files of one folder into another, as a backup does.
pub fn copy_files(from: &Path, to: &Path) {
    fs::create_dir_all(to).expect("a scratch folder");
    for file in fs::read_dir(from).expect("a folder").flatten().filter(|it| it.path().is_file()) {
        fs::copy(file.path(), to.join(file.file_name())).expect("a scratch file");
    }
}
