//! Every screen after 10,000 matches: from a click until what it asked for has been drawn.

use std::time::Duration;

use bevy::prelude::*;
use set3d::SurfaceMaterial;
use set3d_server::{Config, Server};
use set3d_storage::save::{Change, SaveManager};

use crate::{millis, resident_mb, stage, veteran};

/// Stands for the row of the home server, whose port differs from run to run.
const SYNCED: &str = "(synced)";

/// Stands for another texture on the table.
const NEW_FELT: &str = "(new felt)";

/// What to click, and the control that shows that it has been done.
const TOUR: &[(&str, &str)] = &[
    ("Stats", "Cleared the deck"),
    ("Next", "Matches: 7"),
    ("Cleared the deck", "Board"),
    ("Done", "Cleared the deck"),
    ("Back", "Quit"),
    ("Training", "Find the Set"),
    ("Ghosts", "Paste a code"),
    ("Back", "Find the Set"),
    ("Back", "Quit"),
    ("Profile", "Cloud save"),
    ("Cloud save", "Use"),
    ("Use", SYNCED),
    ("Back", "Cloud save: Synced"),
    ("Done", "Quit"),
    ("Store", "Tables"),
    ("Classic Oak", NEW_FELT),
    ("Quilted Velvet", NEW_FELT),
    ("Tatami", NEW_FELT),
    ("Black Marble", NEW_FELT),
    ("Night Sky", NEW_FELT),
    ("Symbols", "Geometric"),
    ("Geometric", "Buy"),
    ("Back", "Quit"),
    ("Campaign", "Level 1"),
    ("Back", "Quit"),
    ("Settings", "Music"),
    ("Done", "Quit"),
    ("Rules", "Example"),
    ("Back", "Quit"),
    ("Variants", "Junior"),
    ("Back", "Quit"),
    ("Pass & Play", "Start"),
    ("Back", "Quit"),
    ("Solo", "Sprint"),
    ("Top ten", "Game"),
    ("Back", "Sprint"),
    ("Back", "Quit"),
    ("Stats", "Achievements"),
    ("Achievements", "Clean table"),
    ("Back", "Top ten"),
    ("Back", "Quit"),
    ("Daily", "Daily Puzzle"),
    ("Daily Challenge", "Start"),
    ("Back", "Daily Puzzle"),
    ("Back", "Quit"),
    ("Online", "Quick Match"),
    ("Change server", "Host a game"),
    ("Host a game", "Change server: Friends"),
    ("Back", "Quit"),
    ("Match set-up", "Start"),
    ("Start", "Pause"),
    ("Pause", "Resume"),
];

pub fn visit() {
    let dir = tempfile::tempdir().expect("a scratch folder");
    veteran::fill(dir.path());
    let config = Config::new(([127, 0, 0, 1], 0).into(), dir.path().join("home"));
    let server = Server::start(config).expect("a free port");
    let mut manager = SaveManager::open(dir.path());
    let mut settings = [(); 2].map(|()| manager.save().settings.clone());
    settings[1].online_choices.remember(format!("http://{}", server.address()));
    manager.apply(Change::Settings(settings.into()));
    manager.apply(Change::Name("Bench".into(), 1));
    manager.flush().expect("a writable folder");

    let synced = format!("{}: Synced", server.address());
    stage::run(dir.path(), Duration::from_millis(50), move |stage| {
        stage.frames(30);
        println!("click            frames  drawn after, ms  worst frame, ms");
        for &(control, outcome) in TOUR {
            let outcome = if outcome == SYNCED { &synced } else { outcome };
            let felt = || stage.with(grain);
            let old_felt = felt();
            let is_done = || {
                if outcome == NEW_FELT { felt() != old_felt } else { stage.find(outcome).is_some() }
            };
            assert!(!is_done(), "{outcome} is there before {control} is clicked");
            stage.click(control);
            let mut times = stage.frames_until(outcome, is_done);
            let (frames, waited) = (times.len(), millis(times.iter().sum()));
            times.extend(stage.frames(12));
            let worst = millis(times.into_iter().max().unwrap_or_default());
            println!("{control:<16} {frames:>6} {waited:>16.0} {worst:>16.0}");
        }
        println!("memory, after all of them: {} MB", resident_mb(std::process::id()));
    });
}

/// The textures that the table is drawn with.
fn grain(world: &mut World) -> Vec<AssetId<Image>> {
    world.resource::<Assets<SurfaceMaterial>>().iter().map(|(_, it)| it.grain.id()).collect()
}
