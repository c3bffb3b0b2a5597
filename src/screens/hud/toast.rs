//! One line under the Board, saying what just happened.

use std::time::Duration;

use bevy::prelude::*;
use set3d_protocol::daily::WRONG_CLAIM_COST;
use set3d_rules::{ClaimKind, MatchEndReason, Unplayable};
use set3d_session::{MatchEvent, Mode, Training};

use crate::{
    frames::{AppSystems, Frames},
    navigation::{Menu, Screen},
    online::{Connection, OnlineEvent},
    play::{Happened, OWNER, Snapshot},
    screens::{
        online, variants,
        wording::{self, Naming},
    },
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Toast>();
    app.add_systems(OnEnter(Screen::Match), |mut toast: ResMut<Toast>| toast.0 = None);
    app.add_systems(
        Update,
        follow_events.run_if(in_state(Screen::Match)).in_set(AppSystems::React),
    );
}

/// The message in sight, and when it goes.
#[derive(Resource, Default)]
struct Toast(Option<(Line, Duration)>);

#[derive(Clone)]
struct Line {
    words: Words,
    color: Color,
    /// Whether it has to be read. Such a line stays longer, and small talk does not replace it.
    important: bool,
}

/// How long this device's player is locked out for, which a small chip has no room to say.
fn own_wait(world: &World) -> u64 {
    let snapshot = world.resource::<Snapshot>();
    if snapshot.is_here(OWNER) { snapshot.player(OWNER).locked_sec } else { 0 }
}

/// Whether a wait can come of something other than the player's own wrong Claim.
fn is_wait_announced(snapshot: &Snapshot) -> bool {
    let may_be_imposed = snapshot.is_online() || matches!(snapshot.mode, Mode::Campaign { .. });
    may_be_imposed && !snapshot.variant.is_face_down()
}

fn wait_words(world: &World, strings: &LocalizationService) -> String {
    strings.format("game.wait", &[("seconds", &own_wait(world))])
}

pub fn toast(size: f32) -> Widget {
    fn line(world: &World) -> Option<Line> {
        let (is_online, latest) =
            (world.resource::<Snapshot>().is_online(), &world.resource::<Toast>().0);
        let is_waiting = own_wait(world) > 0 && is_wait_announced(world.resource());
        let standing = |words, color| Some(Line { words, color, important: true });
        match latest {
            _ if is_online && online::is_reconnecting(world) => {
                standing("game.reconnecting".into(), palette::WRONG)
            }
            _ if is_online && online::is_resuming(world) => {
                standing("pause.resuming".into(), palette::GOLD)
            }
            Some((line, _)) if line.important || !is_waiting => Some(line.clone()),
            _ if is_waiting => standing(Words::new(wait_words), palette::BORDER),
            _ if world.resource::<Snapshot>().is_watched() => {
                standing(Words::new(online::watching), palette::BORDER)
            }
            _ => None,
        }
    }
    let words =
        Words::new(|world, _| line(world).map(|it| it.words.read(world)).unwrap_or_default());
    let is_uncovered =
        |world: &World| matches!(**world.resource::<State<Menu>>(), Menu::None | Menu::Emotes);
    let bubble = panel(
        row([text(words, Style::BODY.size(size).centered()).with(Role::Status)])
            .padding(size, size / 4.0),
    )
    .bind(|world| BorderColor::all(line(world).map_or(palette::BORDER, |it| it.color)))
    .node(|node| node.min_height = percent(84))
    .shown_if(move |world| line(world).is_some() && is_uncovered(world));
    row([bubble]).centered()
}

fn line_for(event: MatchEvent, snapshot: &Snapshot) -> Option<Line> {
    let here = |player| snapshot.is_here(player);
    let shared = snapshot.is_shared();
    let about = |player, key: &'static str| {
        let name = snapshot.player(player).name.clone();
        (
            Words::new(move |_, strings| strings.format(key, &[("name", &name)])),
            palette::player(snapshot.seat(player)),
            false,
        )
    };
    let (words, color, important) = match event {
        MatchEvent::SetClaimed { player, .. } if here(player) && !shared => {
            ("game.set_found".into(), palette::GOLD, false)
        }
        MatchEvent::SetClaimed { player, .. } => about(player, "game.rival_set"),
        MatchEvent::InvalidClaim { player, cards, flaw, .. }
            if here(player) && snapshot.variant.is_face_down() =>
        {
            let why =
                Words::new(move |world, strings| Naming::of(world).why_wrong(cards, flaw, strings));
            (why, palette::BORDER, true)
        }
        MatchEvent::InvalidClaim { player, cards, flaw, penalty } if here(player) => {
            let added = match snapshot.mode {
                Mode::Training => Some(Training::SLIP_COST),
                mode => mode.is_daily().then_some(WRONG_CLAIM_COST),
            };
            let words = Words::new(move |world, strings| {
                let why = Naming::of(world).why_wrong(cards, flaw, strings);
                match added {
                    Some(time) => strings.format(
                        "game.time_added",
                        &[("message", &why), ("amount", &time.as_secs())],
                    ),
                    None => wording::with_penalty(why, penalty, strings),
                }
            });
            (words, palette::WRONG, true)
        }
        MatchEvent::InvalidClaim { player, .. } => about(player, "game.rival_missed"),
        MatchEvent::UnplayableClaim { player, why } if here(player) => {
            let key = match why {
                Unplayable::AlreadyFound => "game.already_found",
                Unplayable::Unlinked => "game.unlinked",
                Unplayable::UnlinkedUltraSet => "game.unlinked_ultra",
            };
            (key.into(), palette::BORDER, true)
        }
        MatchEvent::MatchStarted if !snapshot.variant.is_standard() => {
            let variant = snapshot.variant;
            (variants::about(move |_| variant, "_note"), palette::GOLD, true)
        }
        MatchEvent::ClaimTooLate { by_ms: Some(ms) } => (
            Words::new(move |_, strings| strings.format("game.too_late_by", &[("ms", &ms.max(1))])),
            palette::BORDER,
            true,
        ),
        MatchEvent::ClaimTooLate { by_ms: None } => ("game.too_late".into(), palette::BORDER, true),
        MatchEvent::ClaimRejected => ("game.rejected".into(), palette::WRONG, true),
        MatchEvent::Emoted { player, emote } => {
            let name = Words::verbatim(&snapshot.player(player).name);
            (
                Words::pair(name, online::emote_key(emote).into()),
                palette::player(snapshot.seat(player)),
                false,
            )
        }
        MatchEvent::SetCalled { player } => about(player, "game.called"),
        MatchEvent::TimedOut { player, penalty } => {
            let (words, ..) = about(player, "game.timed_out");
            (
                Words::new(move |world, strings| {
                    wording::with_penalty(words.read(world), penalty, strings)
                }),
                palette::WRONG,
                true,
            )
        }
        MatchEvent::WrongCard { card } => {
            let is_led_to_three = snapshot.player(OWNER).hint.len() == 3;
            let key = if is_led_to_three { "tutorial.marked_first" } else { "tutorial.wrong_card" };
            let words = Words::new(move |world, strings| {
                strings.format(key, &[("card", &Naming::of(world).card(card, strings))])
            });
            (words, palette::WRONG, false)
        }
        MatchEvent::BoardExpanded { cards: 3 } => ("game.no_set".into(), palette::BORDER, true),
        MatchEvent::BoardExpanded { cards } => (
            Words::new(move |_, strings| strings.format("game.no_set_again", &[("count", &cards)])),
            palette::BORDER,
            true,
        ),
        MatchEvent::HintShown { cards, .. } => {
            let key = match (snapshot.variant.claim_kind(), cards) {
                (ClaimKind::Set, 1) => "game.hint_one",
                (ClaimKind::Set, _) => "game.hint_two",
                (ClaimKind::UltraSet, 3) => "game.hint_three",
                (ClaimKind::UltraSet, _) => "game.hint_ultra",
                (ClaimKind::SixPack, 5) => "game.hint_five",
                (ClaimKind::SixPack, _) => "game.hint_six_pack",
            };
            (key.into(), palette::HINT, true)
        }
        MatchEvent::AssistChanged { ai, active: true } => about(ai, "game.assist"),
        MatchEvent::PlayerOut { player } if snapshot.player(player).conceded => {
            about(player, "game.conceded")
        }
        MatchEvent::PlayerOut { player } if here(player) && !shared => {
            ("game.out".into(), palette::WRONG, true)
        }
        MatchEvent::PlayerOut { player } => about(player, "game.rival_out"),
        MatchEvent::MatchEnded => {
            let key = match snapshot.result.as_ref()?.reason {
                MatchEndReason::NoSetsLeft if snapshot.mode == Mode::ZEN => "game.next_deck",
                MatchEndReason::NoSetsLeft => "game.no_sets_left",
                MatchEndReason::TimeUp => "game.time_up_revealed",
                MatchEndReason::Conceded => "game.revealed",
            };
            (key.into(), palette::GOLD, true)
        }
        _ => return None,
    };
    Some(Line { words, color, important })
}

fn follow_events(
    mut happened: MessageReader<Happened>,
    mut online_events: MessageReader<OnlineEvent>,
    connection: Option<Res<Connection>>,
    mut toast: ResMut<Toast>,
    mut frames: ResMut<Frames>,
    (snapshot, time): (Res<Snapshot>, Res<Time<Real>>),
) {
    toast.0.take_if(|(_, until)| *until <= time.elapsed());
    if online_events.read().filter(|&event| *event == OnlineEvent::Remarked).count() > 0
        && let Some(remark) = connection.as_ref().and_then(|it| it.room.chat.remarks().next_back())
    {
        let line =
            Line { words: online::remark_words(remark), color: palette::BORDER, important: false };
        toast.0 = Some((line, time.elapsed() + Duration::from_secs(5)));
    }
    for &Happened(event) in happened.read() {
        let Some(line) = line_for(event, &snapshot) else { continue };
        let mine = matches!(event, MatchEvent::SetClaimed { player, .. } | MatchEvent::SetCalled { player } if snapshot.is_here(player));
        if line.important || mine || toast.0.as_ref().is_none_or(|(shown, _)| !shown.important) {
            let stay = Duration::from_secs(if line.important { 4 } else { 2 });
            toast.0 = Some((line, time.elapsed() + stay));
        }
    }
    if let Some((_, until)) = toast.0 {
        frames.wake_in(until - time.elapsed());
    }
}
