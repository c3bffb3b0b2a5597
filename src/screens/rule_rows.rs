//! The rows that pick a preset and change its fields.

use std::{collections::BTreeSet, num::NonZeroU32};

use bevy::prelude::*;
use set3d_rules::{BoardSize, GameRules, PenaltyMode, Variant};
use set3d_storage::{data::Preset, save::Settings};

use super::{variants::variant_row, wording};
use crate::{data::Data, play, saving::Preferences, theme::prelude::*};

/// The time limits on offer besides those of the presets, in seconds. Zero is none.
const TIME_LIMITS: [u32; 7] = [0, 60, 120, 180, 300, 600, 900];

/// Whose rules are being chosen.
#[derive(Clone, Copy)]
pub enum RulesOf {
    LocalMatch,
    Room,
}

impl RulesOf {
    fn choice(self, settings: &Settings) -> (&str, Option<GameRules>) {
        match self {
            Self::LocalMatch => (&settings.match_choices.preset, settings.match_choices.overrides),
            Self::Room => (&settings.online_choices.preset, settings.online_choices.overrides),
        }
    }

    fn variant(self, settings: &Settings) -> Variant {
        match self {
            Self::LocalMatch => settings.match_choices.variant,
            Self::Room => settings.online_choices.variant,
        }
    }

    pub fn choose_variant(self, settings: &mut Settings, variant: Variant) {
        match self {
            Self::LocalMatch => settings.match_choices.variant = variant,
            Self::Room => settings.online_choices.variant = variant,
        }
    }

    /// Remembers a preset, and the rules if they are not its own.
    pub fn choose(self, settings: &mut Settings, preset: &Preset, rules: Option<GameRules>) {
        let rules = rules.map(|rules| rules.for_variant(preset.rules.variant));
        let choice = (preset.name.clone(), rules.filter(|&rules| rules != preset.rules));
        let Settings { match_choices: local, online_choices: room, .. } = settings;
        match self {
            Self::LocalMatch => (local.preset, local.overrides) = choice,
            Self::Room => (room.preset, room.overrides) = choice,
        }
    }

    pub fn preset<'a>(self, settings: &Settings, data: &'a Data) -> &'a Preset {
        play::preset_named(self.choice(settings).0, data)
    }

    pub fn rules(self, settings: &Settings, data: &Data) -> GameRules {
        let (preset, overrides) = self.choice(settings);
        play::chosen_rules(preset, overrides, self.variant(settings), data)
    }

    fn shown_preset(self, world: &World) -> &Preset {
        self.preset(world.resource::<Preferences>(), world.resource())
    }

    fn shown_rules(self, world: &World) -> GameRules {
        self.rules(world.resource::<Preferences>(), world.resource())
    }

    /// How a row reads one field of the rules, and the action that changes it.
    fn field<T: Copy>(
        self,
        field: fn(&mut GameRules) -> &mut T,
    ) -> (impl Fn(&World) -> T + Copy, impl Fn(In<T>, ResMut<Preferences>, Res<Data>)) {
        let set = move |In(value): In<T>, mut preferences: ResMut<Preferences>, data: Res<Data>| {
            let (preset, mut rules) =
                (self.preset(&preferences, &data), self.rules(&preferences, &data));
            *field(&mut rules) = value;
            self.choose(&mut preferences, preset, Some(rules));
        };
        (move |world: &World| *field(&mut self.shown_rules(world)), set)
    }

    pub fn rows(self, data: &Data) -> [Widget; 6] {
        let presets = preset_choices(data).map(|(name, words)| {
            let words = Words::new(move |world, strings| {
                match self.shown_rules(world)
                    == self.shown_preset(world).rules.for_variant(self.shown_rules(world).variant)
                {
                    true => words.read(world),
                    false => strings.get("setup.custom").into(),
                }
            });
            (name, words)
        });
        let sizes = BoardSize::ALL.map(|size| (size, Words::verbatim(size.cards())));
        let penalty = Words::new(move |world, strings| {
            wording::penalty_name(&self.shown_rules(world), strings)
        });
        let of_presets = data.presets.all().iter().map(|preset| preset.rules.time_limit_seconds);
        let limits: BTreeSet<_> =
            TIME_LIMITS.map(NonZeroU32::new).into_iter().chain(of_presets).collect();
        let limits = limits.into_iter().map(|limit| {
            (
                limit,
                limit
                    .map_or("ui.off".into(), |it| Words::verbatim(wording::clock(it.get().into()))),
            )
        });

        let size = self.field(|rules| &mut rules.initial_board_size);
        let mode = self.field(|rules| &mut rules.penalty_mode);
        let limit = self.field(|rules| &mut rules.time_limit_seconds);
        let shrink = self.field(|rules| &mut rules.shrink_board);
        [
            variant_row(
                move |world| self.shown_rules(world).variant,
                move |In(variant): In<Variant>, mut preferences: ResMut<Preferences>| {
                    self.choose_variant(&mut preferences, variant)
                },
            ),
            chooser(
                "setup.preset",
                None,
                presets,
                move |world| self.shown_preset(world).name.clone(),
                move |In(name): In<String>,
                      mut preferences: ResMut<Preferences>,
                      data: Res<Data>| {
                    self.choose(&mut preferences, play::preset_named(&name, &data), None)
                },
            ),
            chooser("setup.board_size", None, sizes, size.0, size.1)
                .shown_if(move |world| self.shown_rules(world).variant.fixed_deal().is_none()),
            chooser(
                "setup.penalty",
                None,
                PenaltyMode::ALL.map(|it| (it, penalty.clone())),
                mode.0,
                mode.1,
            ),
            chooser("setup.time_limit", None, limits, limit.0, limit.1),
            toggle("setup.shrink", Some("setup.shrink_note".into()), shrink.0, shrink.1),
        ]
    }
}

pub fn preset_choices(data: &Data) -> impl Iterator<Item = (String, Words)> {
    let names = data.presets.all().iter().map(|preset| preset.name.clone());
    names
        .map(|name| (name.clone(), Words::new(move |_, strings| strings.preset_name(&name).into())))
}
