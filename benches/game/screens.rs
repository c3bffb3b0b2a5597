//! Every screen after 10,000 matches: from a click until what it asked for has been drawn.

use std::time::Duration;

use set3d_server::{Config, Server};
use set3d_storage::save::{Change, SaveManager};

use crate::{millis, stage, veteran};

/// Stands for the row of the home server, whose port differs from run to run.
const SYNCED: &str = "";

/// What to click, and the control that shows that it has been done.
const TOUR: &[(&str, &str)] = &[
    ("Stats", "Cleared the deck"),
    ("Next", "Matches: 7"),
    ("Cleared the deck", "Board"),
    ("Next", "Board"),
    ("Done", "Cleared the deck"),
    ("Back", "Play"),
    ("Training", "Find the Set"),
    ("Ghosts", "Paste a code"),
    ("Back", "Find the Set"),
    ("Back", "Play"),
    ("Profile", "Cloud save"),
    ("Cloud save", "Use"),
    ("Use", SYNCED),
    ("Back", "Cloud save: Synced"),
    ("Done", "Play"),
    ("Store", "Tables"),
    ("Classic Oak", "Win level"),
    ("Quilted Velvet", "Buy"),
    ("Tatami", "Buy"),
    ("Black Marble", "Buy"),
    ("Night Sky", "Win level"),
    ("Symbols", "Geometric"),
    ("Stormy Sky", "Geometric"),
    ("Back", "Play"),
    ("Campaign", "Level 1"),
    ("Back", "Play"),
    ("Settings", "Music"),
    ("Done", "Play"),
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
    manager.flush().expect("a writable folder");

    let synced = format!("{}: Synced", server.address());
    stage::run(dir.path(), Duration::from_millis(50), move |stage| {
        stage.frames(30);
        println!("click            frames  drawn after, ms  worst frame, ms");
        for &(control, outcome) in TOUR {
            let outcome = if outcome == SYNCED { &synced } else { outcome };
            stage.click(control);
            let mut times = vec![stage.frame()];
            while stage.find(outcome).is_none() {
                times.push(stage.frame());
                assert!(times.len() < 200, "{control} did not lead to {outcome}");
            }
            let (frames, waited) = (times.len(), millis(times.iter().sum()));
            times.extend(stage.frames(12));
            let worst = millis(times.into_iter().max().unwrap_or_default());
            println!("{control:<16} {frames:>6} {waited:>16.0} {worst:>16.0}");
        }
    });
}
