//! The command line, and what it starts.

use std::{
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
};

use bevy::prelude::*;
use clap::{CommandFactory, Parser, ValueEnum, error::ErrorKind};
use set3d_client::ServerAddress;
use set3d_protocol::DEFAULT_PORT;
use set3d_rules::Variant;
use set3d_storage::{
    data::GameData,
    save::{MatchChoices, PassChoices, default_save_dir},
};

use crate::{
    data::Data,
    phone::{Handset, Phone},
    play::MAX_OPPONENTS,
    screens::Notices,
};

/// Plays SET: 3D Edition. With no options it opens the main menu.
#[derive(Parser, Resource, Clone, Debug)]
#[command(name = "set3d", version)]
pub struct Options {
    /// Skip the menu and start a match
    #[arg(long, ignore_case = true)]
    pub(crate) mode: Option<Mode>,
    /// The rules: classic, quick, relaxed, hardcore, tournament, or a preset of your own
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// What to play: standard, junior, puzzle, chain or ultra
    #[arg(long, value_name = "NAME")]
    variant: Option<Variant>,
    /// The opponents' tier: Beginner, Casual, Easy, Medium, Hard, Expert, or a tier of your own
    #[arg(long, value_name = "TIER")]
    ai: Option<String>,
    /// How many play, you included: 1 to 4
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=1 + MAX_OPPONENTS as i64))]
    players: Option<u8>,
    /// Deal the first match from this seed; the same seed gives the same cards
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// The size of the window [default: 1280x720, or 390x844 as a phone]
    #[arg(long, value_name = "WxH", value_parser = window_size)]
    size: Option<UVec2>,
    /// Look and behave as on a phone, as a build with the `mobile` feature always does
    #[arg(long, default_value_t = cfg!(feature = "mobile"), default_value_if("notch", "true", "true"))]
    pub(crate) phone: bool,
    /// The same, with a notch and a home bar to keep clear of
    #[arg(long)]
    pub(crate) notch: bool,
    /// Where the save is kept [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
    /// A folder whose files replace the built-in data files of the same name
    #[arg(long, value_name = "DIR", env = "SET3D_DATA_DIR")]
    data_dir: Option<PathBuf>,
    /// The server to play online on, such as 192.168.1.20 or https://play.example.com
    #[arg(long, value_name = "URL")]
    pub(crate) server: Option<ServerAddress>,
    /// Where "Host a game" listens, and the port on which hosts are looked for
    #[arg(long, value_name = "ADDR", default_value_t = (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into())]
    pub(crate) listen: SocketAddr,
    /// Print a line of JSON whenever what is on screen changes, for scripts and tests
    #[arg(long)]
    pub(crate) describe: bool,
}

/// A way to play.
#[derive(ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Alone
    Solo,
    /// Against the computer
    Ai,
    /// Pass & Play, with Tap-Zones
    Pass,
    /// The furthest open level of the Campaign
    Campaign,
    /// The Daily Challenge: ranked if there is a server, and otherwise unranked
    Daily,
    /// A Quick Match, on --server or the last server
    Online,
}

/// The smallest window that every screen fits, either way up.
pub(crate) const MIN_WINDOW_SIDE: u32 = 320;
const MAX_WINDOW_SIDE: u32 = 8192;

fn window_size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| {
        text.trim().parse().ok().filter(|it| (MIN_WINDOW_SIDE..=MAX_WINDOW_SIDE).contains(it))
    };
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some(UVec2::new(side(w)?, side(h)?)));
    size.ok_or(format!(
        "give a size such as 1280x720, each side from {MIN_WINDOW_SIDE} to {MAX_WINDOW_SIDE}"
    ))
}

impl Options {
    pub(crate) fn size(&self) -> UVec2 {
        self.size.unwrap_or(if self.phone { UVec2::new(390, 844) } else { UVec2::new(1280, 720) })
    }

    pub(crate) fn has_size(&self) -> bool {
        self.size.is_some()
    }

    /// Lays the match options over the player's remembered choices. `--mode` starts from the
    /// defaults instead, so that a command always starts the same match.
    pub(crate) fn choices(&self, remembered: &MatchChoices) -> MatchChoices {
        let mut choices = if self.mode.is_some() { default() } else { remembered.clone() };
        if let Some(preset) = &self.preset {
            (choices.preset, choices.overrides) = (preset.clone(), None);
        }
        choices.variant = self.variant.unwrap_or(choices.variant);
        if let Some(tier) = &self.ai {
            (choices.tier, choices.opponents) = (tier.clone(), choices.opponents.max(1));
        }
        if let Some(players) = self.players.or((self.mode == Some(Mode::Solo)).then_some(1)) {
            choices.opponents = usize::from(players) - 1;
        }
        choices
    }

    /// What `--mode pass` starts.
    pub(crate) fn pass_choices(&self) -> PassChoices {
        let usual = PassChoices::default();
        PassChoices {
            players: self.players.map_or(usual.players, usize::from),
            preset: self.preset.clone().unwrap_or(usual.preset),
            variant: self.variant.unwrap_or_default(),
            ..usual
        }
    }
}

/// Options that have been checked against the data files.
pub struct Launch {
    pub(crate) options: Options,
    pub(crate) save_dir: PathBuf,
    data: GameData,
    data_faults: Vec<String>,
    handset: Option<Handset>,
}

impl Launch {
    /// Loads the data. Fails if the options make no sense.
    pub fn new(options: Options) -> Result<Self, clap::Error> {
        let (data, faults) = GameData::load(options.data_dir.as_deref());
        let data_faults: Vec<_> = faults.iter().map(ToString::to_string).collect();

        let unknown = |kind, name, known: Vec<&str>| {
            format!("there is no {kind} {name:?}; choose from {}", known.join(", "))
        };
        let complaint = match &options {
            Options { preset: Some(name), .. } if data.presets.get(name).is_none() => {
                unknown("preset", name, data.presets.all().iter().map(|it| &*it.name).collect())
            }
            Options { ai: Some(name), .. } if data.tiers.get(name).is_none() => {
                unknown("tier", name, data.tiers.all().iter().map(|it| &*it.name).collect())
            }
            Options { mode: Some(Mode::Solo), players: Some(2..), .. } => {
                "--mode solo has one player".into()
            }
            Options { mode: Some(Mode::Ai | Mode::Pass), players: Some(1), .. } => {
                "this mode has 2 to 4 players".into()
            }
            Options { mode: Some(Mode::Campaign | Mode::Daily | Mode::Online), preset, variant, ai, players, .. }
                if preset.is_some() || ai.is_some() || players.is_some() || variant.is_some_and(|it| !it.is_standard()) =>
            {
                "this mode has its own players and rules: leave out --preset, --variant, --ai and --players".into()
            }
            _ => match options.save_dir.clone().or_else(default_save_dir) {
                Some(save_dir) => {
                    return Ok(Self { options, save_dir, data, data_faults, handset: None });
                }
                None => "there is no home folder to save in; name a folder with --save-dir".into(),
            },
        };
        // A mistake in a data file may be why a name is unknown.
        data_faults.iter().for_each(|fault| eprintln!("{fault}"));
        Err(Options::command().error(ErrorKind::InvalidValue, complaint))
    }

    /// Runs the phone build on this phone, instead of a simulated one.
    pub fn on_phone(mut self, phone: impl Phone + 'static) -> Self {
        (self.options.phone, self.handset) = (true, Some(Handset(Box::new(phone))));
        self
    }

    pub(crate) fn insert_into(self, app: &mut App) {
        if let Some(handset) = self.handset {
            app.insert_non_send(handset);
        }
        let mut notices = Notices::default();
        for fault in self.data_faults {
            notices.push("notice.data", fault);
        }
        app.insert_resource(self.options).insert_resource(Data(self.data)).insert_resource(notices);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn launch(args: &str) -> Result<Launch, String> {
        let options = Options::try_parse_from(["set3d"].into_iter().chain(args.split(' ')));
        options.and_then(Launch::new).map_err(|error| error.to_string())
    }

    #[test]
    fn match_options_replace_the_remembered_choices() {
        let remembered = MatchChoices { opponents: 0, assist: true, ..default() };
        let choices = |args| launch(args).unwrap().options.choices(&remembered);
        let expected = MatchChoices { opponents: 3, tier: "hard".into(), ..default() };
        assert_eq!(choices("--mode AI --ai hard --players 4"), expected);
        assert_eq!(choices("--mode solo"), MatchChoices { opponents: 0, ..default() });
        assert_eq!(
            choices("--preset quick"),
            MatchChoices { preset: "quick".into(), ..remembered.clone() }
        );
    }

    #[test]
    fn bad_options_say_what_would_do() {
        for (args, advice) in [
            ("--ai Nightmare", "choose from Beginner, Casual, Easy, Medium, Hard, Expert"),
            ("--preset fast", "choose from classic, quick"),
            ("--size 100x100", "each side from 320 to 8192"),
            ("--variant mega", "choose from standard, junior, puzzle, chain, ultra"),
            ("--mode daily --variant ultra", "its own players and rules"),
            ("--mode campaign --ai Hard", "its own players and rules"),
            ("--size big", "such as 1280x720"),
            ("--server ftp://x", "such as 192.168.1.20"),
            ("--players 5", "1..=4"),
            ("--mode solo --players 2", "one player"),
            ("--mode ai --players 1", "2 to 4 players"),
        ] {
            let complaint = launch(args).err().unwrap();
            assert!(complaint.contains(advice), "{complaint}");
        }
    }
}
