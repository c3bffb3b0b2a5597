//! Exporting and importing the save: as a file, or on a phone through the clipboard.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;
use set3d_storage::save::{Change, CloudSave, ImportError, MAX_FILE_MIB};

use super::clipboard::{self, Clipboard};
use crate::{
    frames::{AppSystems, Frames},
    navigation::{Menu, back},
    platform::{FileReply, Platform, Waker},
    saving::Progress,
    theme::prelude::*,
};

const FILE_NAME: &str = "set3d_export.json";

/// One byte past the limit, which is enough to tell that a file is too large.
const MOST_READ: u32 = ((MAX_FILE_MIB as u32) << 20) + 1;

pub fn plugin(app: &mut App) {
    app.init_resource::<Transfer>().add_page(Menu::Transfer, page);
    app.add_systems(OnEnter(Menu::Transfer), |mut it: ResMut<Transfer>| it.outcome = None);
    app.add_systems(Update, finish.in_set(AppSystems::Input));
}

#[derive(Resource, Default)]
struct Transfer {
    /// Where the file dialog that was opened last leaves its answer.
    answer: Arc<OnceLock<Option<Result<Done, String>>>>,
    /// What came of the last export or import.
    outcome: Option<Words>,
}

#[derive(Clone)]
enum Done {
    Written,
    Read(Vec<u8>),
}

impl Transfer {
    fn reply<T: 'static>(&mut self, waker: &Waker, done: fn(T) -> Done) -> FileReply<T> {
        *self = default();
        let (answer, waker) = (self.answer.clone(), waker.clone());
        Box::new(move |result| {
            answer.get_or_init(|| result.map(|it| it.map(done)));
            waker.wake();
        })
    }
}

fn export(
    mut transfer: ResMut<Transfer>,
    mut clipboard: Clipboard,
    (platform, waker, progress): (NonSend<Platform>, Res<Waker>, Res<Progress>),
) {
    // With the changes that could not be stored, since an export is the way to rescue those.
    let file = CloudSave::of(progress.save()).export();
    if let Some(dialogs) = &platform.files {
        return dialogs.save(FILE_NAME, file, transfer.reply(&waker, |()| Done::Written));
    }
    let is_copied = clipboard.copy(&String::from_utf8_lossy(&file));
    transfer.outcome =
        Some(if is_copied { "transfer.copied" } else { "transfer.not_copied" }.into());
}

fn import(mut transfer: ResMut<Transfer>, platform: NonSend<Platform>, waker: Res<Waker>) {
    let reply = transfer.reply(&waker, Done::Read);
    match &platform.files {
        Some(dialogs) => dialogs.open(MOST_READ, reply),
        None => reply(Some(Ok(clipboard::paste(&platform).into_bytes()))),
    }
}

fn finish(
    mut transfer: ResMut<Transfer>,
    mut progress: ResMut<Progress>,
    mut frames: ResMut<Frames>,
) {
    let Some(answer) = transfer.answer.get().cloned() else { return };
    let with_detail = |key, detail: String| {
        Words::new(move |_, strings| strings.format(key, &[("detail", &detail)]))
    };
    let outcome = match answer {
        None => "transfer.no_file".into(),
        Some(Err(why)) => with_detail("transfer.failed", why),
        Some(Ok(Done::Written)) => "transfer.exported".into(),
        Some(Ok(Done::Read(file))) => match CloudSave::import(&file) {
            Ok(other) => {
                progress.apply(Change::Merged(other.into()));
                with_detail("transfer.imported", progress.save().stats.games_played.to_string())
            }
            Err(ImportError::Newer) => "transfer.newer".into(),
            Err(error) => with_detail("transfer.refused", error.to_string()),
        },
    };
    *transfer = Transfer { outcome: Some(outcome), ..default() };
    frames.follow_up();
}

fn page(form: Res<Form>) -> Widget {
    let outcome = Words::new(|world, _| {
        world.resource::<Transfer>().outcome.as_ref().map(|it| it.read(world)).unwrap_or_default()
    });
    let body = [
        text("transfer.about", Style::BODY.size(15.0).centered()),
        row([button("transfer.export", export).grow(), button("transfer.import", import).grow()]),
        text(outcome, Style::BODY.size(15.0).color(palette::GOLD).centered()).with(Role::Status),
    ];
    let done = primary_button("ui.done", back);
    dialog(*form, "transfer.title", 440.0, [column(body).gap(GAP * 2.0)], [done])
}
