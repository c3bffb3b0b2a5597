//! A desktop's file dialogs. Each runs on a thread of its own, so the game goes on drawing.

use std::{
    fs::{self, File},
    io::Read,
    thread,
};

use rfd::FileDialog;

use crate::platform::{FileDialogs, FileReply};

pub struct NativeDialogs;

fn dialog(extension: &str) -> FileDialog {
    FileDialog::new().add_filter(extension.to_uppercase(), &[extension])
}

impl FileDialogs for NativeDialogs {
    fn save(&self, name: &'static str, content: Vec<u8>, reply: FileReply<()>) {
        thread::spawn(move || {
            let path =
                dialog(name.rsplit('.').next().unwrap_or(name)).set_file_name(name).save_file();
            reply(path.map(|path| fs::write(path, content).map_err(|error| error.to_string())))
        });
    }

    fn open(&self, max_bytes: u32, reply: FileReply<Vec<u8>>) {
        let read = move |path| {
            let mut content = Vec::new();
            File::open(path)?.take(max_bytes.into()).read_to_end(&mut content).map(|_| content)
        };
        thread::spawn(move || {
            reply(
                dialog("json")
                    .pick_file()
                    .map(|path| read(path).map_err(|error| error.to_string())),
            )
        });
    }
}
