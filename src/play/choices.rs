//! Turns the set-up screens' choices into a match.

use bevy::prelude::*;
use set3d_protocol::{Name, daily::Day};
use set3d_rules::{GameRules, Variant};
use set3d_session::{AiTier, GameSession, MatchSetup, Mode, Run, Seat};
use set3d_storage::{
    data::Preset,
    save::{MatchChoices, PassChoices, now_ms},
};

use crate::{
    data::Data,
    launch::Options,
    saving::{Preferences, Progress},
    screens::chosen_name,
};

/// The key of each AI's name, and its picture.
const RIVALS: [(&str, &str); 3] =
    [("rival.first", "fox"), ("rival.second", "owl"), ("rival.third", "panda")];

pub const MAX_OPPONENTS: usize = RIVALS.len();

/// The pictures of the seats in Pass & Play.
const GUESTS: [&str; PassChoices::MAX_PLAYERS] = ["penguin", "bear", "cat", "rabbit"];

/// The preset of this name, or the first if the data no longer has it.
pub fn preset_named<'a>(name: &str, data: &'a Data) -> &'a Preset {
    data.presets.get(name).unwrap_or(&data.presets.all()[0])
}

/// The chosen tier, or Medium if the data no longer has it.
pub fn tier_of<'a>(choices: &MatchChoices, data: &'a Data) -> &'a AiTier {
    data.tiers.get(&choices.tier).or(data.tiers.get("Medium")).unwrap_or(&data.tiers.all()[0])
}

/// A preset's rules, or those that the player has changed them to, for a variant.
pub fn chosen_rules(
    preset: &str,
    overrides: Option<GameRules>,
    variant: Variant,
    data: &Data,
) -> GameRules {
    overrides.unwrap_or(preset_named(preset, data).rules).for_variant(variant)
}

/// The seed from the command line the first time, and a random one after that.
pub(super) fn next_seed(world: &mut World) -> u64 {
    world.resource_mut::<Options>().seed.take().unwrap_or_else(rand::random)
}

/// What Play starts.
pub fn start_usual(world: &mut World) {
    start_chosen(world, &world.resource::<Preferences>().match_choices.clone());
}

pub fn start_chosen(world: &mut World, choices: &MatchChoices) {
    let (seed, data) = (next_seed(world), world.resource::<Data>());
    let ai = data.tiers.seat(tier_of(choices, data), choices.assist);
    let rivals = RIVALS
        .iter()
        .take(choices.opponents)
        .map(|&(name, avatar)| Seat::ai(data.strings.get(name), ai.clone()).with_avatar(avatar));
    let seats = [owner_seat(world)].into_iter().chain(rivals).collect();
    let setup = MatchSetup::new(
        seed,
        &preset_named(&choices.preset, data).name,
        chosen_rules(&choices.preset, choices.overrides, choices.variant, data),
        seats,
    );
    deal(world, setup);
}

pub fn start_level(world: &mut World, number: u32) {
    let (seed, data) = (next_seed(world), world.resource::<Data>());
    let Some(level) = data.campaign.level(number) else { return };
    let assist = world.resource::<Preferences>().match_choices.assist;
    let mut setup = level.setup(seed, owner_seat(world), &data.tiers, assist);
    setup.seats[1].name = data.strings.opponent_name(&level.opponent).into();
    deal(world, setup);
}

pub fn start_unranked_daily(world: &mut World) {
    deal(world, MatchSetup::daily(Day::of(now_ms()), owner_seat(world)));
}

pub fn start_race(world: &mut World, run: Run) {
    deal(world, run.race(owner_seat(world)));
}

pub fn start_pass_and_play(world: &mut World, choices: &PassChoices) {
    let (seed, preset) = (next_seed(world), preset_named(&choices.preset, world.resource()));
    let seats = GUESTS.iter().enumerate().take(choices.players.max(2));
    let seats = seats
        .map(|(seat, &avatar)| Seat::human(guest_name(world, choices, seat)).with_avatar(avatar));
    let setup = MatchSetup::new(
        seed,
        &preset.name,
        preset.rules.for_variant(choices.variant),
        seats.collect(),
    );
    deal(world, MatchSetup { mode: Mode::PassAndPlay(choices.claiming), ..setup });
}

/// The name of a seat in Pass & Play: the typed one, or "Player 2".
pub fn guest_name(world: &World, choices: &PassChoices, seat: usize) -> String {
    let typed = Some(String::from(Name::new(&choices.names[seat]))).filter(|name| !name.is_empty());
    typed.unwrap_or_else(|| {
        world.resource::<Data>().strings.format("pass.player", &[("number", &(seat + 1))])
    })
}

/// The owner's seat. Until they have chosen a name it is called "You".
fn owner_seat(world: &World) -> Seat {
    let name = chosen_name(world)
        .unwrap_or_else(|| world.resource::<Data>().strings.get("hud.you").into());
    Seat::human(name).with_avatar(&world.resource::<Progress>().save().profile.avatar_id)
}

pub(super) fn deal(world: &mut World, setup: MatchSetup) {
    match GameSession::start_match(setup) {
        Ok(session) => super::start(world, session),
        Err(error) => error!("cannot start the match: {error}"),
    }
}
