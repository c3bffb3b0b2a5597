//! Turns the set-up screens' choices into a match.

use bevy::{ecs::system::SystemParam, prelude::*};
use set3d_protocol::Name;
use set3d_rules::{GameRules, Variant};
use set3d_session::{AiTier, MatchSetup, Mode, Seat};
use set3d_storage::{
    data::{LocalizationService, Preset},
    save::{MatchChoices, PassChoices, RunCategory, TopRun},
};

use crate::{
    data::Data,
    launch::MAX_OPPONENTS,
    saving::{Preferences, Progress},
};

/// The key of each AI's name, and its picture.
const RIVALS: [(&str, &str); MAX_OPPONENTS] =
    [("rival.first", "fox"), ("rival.second", "owl"), ("rival.third", "panda")];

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

/// The name of a seat in Pass & Play: the typed one, or "Player 2".
pub fn guest_name(choices: &PassChoices, seat: usize, strings: &LocalizationService) -> String {
    let typed = Some(String::from(Name::new(&choices.names[seat]))).filter(|name| !name.is_empty());
    typed.unwrap_or_else(|| strings.format("pass.player", &[("number", &(seat + 1))]))
}

/// Makes the set-up of each kind of local match.
#[derive(SystemParam)]
pub struct Setups<'w> {
    pub preferences: Res<'w, Preferences>,
    progress: Res<'w, Progress>,
    data: Res<'w, Data>,
}

impl Setups<'_> {
    pub fn chosen(&self, choices: &MatchChoices, seed: u64) -> MatchSetup {
        let data = &*self.data;
        let ai = data.tiers.seat(tier_of(choices, data), choices.assist);
        let rival =
            |&(name, avatar)| Seat::ai(data.strings.get(name), ai.clone()).with_avatar(avatar);
        let rivals = RIVALS.iter().take(choices.opponents).map(rival);
        MatchSetup::new(
            seed,
            &preset_named(&choices.preset, data).name,
            chosen_rules(&choices.preset, choices.overrides, choices.variant, data),
            [self.owner_seat()].into_iter().chain(rivals).collect(),
        )
    }

    pub fn level(&self, number: u32, seed: u64) -> Option<MatchSetup> {
        let (level, assist) =
            (self.data.campaign.level(number)?, self.preferences.match_choices.assist);
        let mut setup = level.setup(seed, self.owner_seat(), &self.data.tiers, assist);
        setup.seats[1].name = self.data.strings.opponent_name(&level.opponent).into();
        Some(setup)
    }

    pub fn pass_and_play(&self, choices: &PassChoices, seed: u64) -> MatchSetup {
        let preset = preset_named(&choices.preset, &self.data);
        let guest = |(seat, &avatar)| {
            Seat::human(guest_name(choices, seat, &self.data.strings)).with_avatar(avatar)
        };
        let seats = GUESTS.iter().enumerate().take(choices.players.max(2)).map(guest).collect();
        let setup =
            MatchSetup::new(seed, &preset.name, preset.rules.for_variant(choices.variant), seats);
        MatchSetup { mode: Mode::PassAndPlay(choices.claiming), ..setup }
    }

    /// Gives a solo run the player's best in its category to keep pace with.
    pub fn against_the_best(&self, setup: MatchSetup) -> MatchSetup {
        let variant = setup.rules.variant;
        let preset = self
            .data
            .presets
            .get(&setup.preset)
            .filter(|it| it.rules.for_variant(variant) == setup.rules);
        let category = match (setup.mode, preset) {
            (Mode::SPRINT, _) => RunCategory::Sprint,
            (Mode::Free, Some(preset)) if setup.seats.len() == 1 => {
                RunCategory::Clear(variant, preset.name.clone())
            }
            _ => return setup,
        };
        let ghost = self.progress.save().stats.top_ten(&category).first().and_then(TopRun::ghost);
        MatchSetup { ghost, ..setup }
    }

    /// The same match, with every AI of this tier.
    pub fn with_tier(&self, mut setup: MatchSetup, tier: &str) -> Option<MatchSetup> {
        let tier = self.data.tiers.get(tier)?;
        for ai in setup.seats.iter_mut().filter_map(|seat| seat.ai.as_mut()) {
            *ai = self.data.tiers.seat(tier, ai.assisted.is_some());
        }
        Some(setup)
    }

    /// The owner's seat. Until they have chosen a name it is called "You".
    pub fn owner_seat(&self) -> Seat {
        let name =
            self.progress.chosen_name().unwrap_or_else(|| self.data.strings.get("hud.you").into());
        Seat::human(name).with_avatar(&self.progress.save().profile.avatar_id)
    }
}
