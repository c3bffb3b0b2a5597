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

    fn variant(self, world: &World) -> Variant {
        let settings = world.resource::<Preferences>();
        match self {
            Self::LocalMatch => settings.match_choices.variant,
            Self::Room => settings.online_choices.variant,
        }
    }

    pub fn choose_variant(self, world: &mut World, variant: Variant) {
        let mut settings = world.resource_mut::<Preferences>();
        match self {
            Self::LocalMatch => settings.match_choices.variant = variant,
            Self::Room => settings.online_choices.variant = variant,
        }
    }

    /// Remembers a preset, and the rules if they are not its own.
    pub fn choose(self, world: &mut World, preset: &str, rules: Option<GameRules>) {
        let preset = play::preset_named(preset, world.resource());
        let rules = rules.map(|rules| rules.for_variant(preset.rules.variant));
        let choice = (preset.name.clone(), rules.filter(|&rules| rules != preset.rules));
        let Settings { match_choices: local, online_choices: room, .. } =
            &mut world.resource_mut::<Preferences>().into_inner().0;
        match self {
            Self::LocalMatch => (local.preset, local.overrides) = choice,
            Self::Room => (room.preset, room.overrides) = choice,
        }
    }

    pub fn preset(self, world: &World) -> &Preset {
        play::preset_named(self.choice(world.resource::<Preferences>()).0, world.resource())
    }

    pub fn rules(self, world: &World) -> GameRules {
        let (preset, overrides) = self.choice(world.resource::<Preferences>());
        play::chosen_rules(preset, overrides, self.variant(world), world.resource())
    }

    /// The two halves of a row that changes one field.
    fn field<T: Copy>(
        self,
        field: fn(&mut GameRules) -> &mut T,
    ) -> (impl Fn(&World) -> T + Copy, impl Fn(&mut World, T) + Copy) {
        let set = move |world: &mut World, value| {
            let (preset, mut rules) = (self.preset(world).name.clone(), self.rules(world));
            *field(&mut rules) = value;
            self.choose(world, &preset, Some(rules));
        };
        (move |world: &World| *field(&mut self.rules(world)), set)
    }

    pub fn rows(self, data: &Data) -> [Widget; 6] {
        let presets = preset_choices(data).map(|(name, words)| {
            let words = Words::new(move |world, strings| {
                match self.rules(world) == self.preset(world).rules.for_variant(self.variant(world))
                {
                    true => words.read(world),
                    false => strings.get("setup.custom").into(),
                }
            });
            (name, words)
        });
        let sizes = BoardSize::ALL.map(|size| (size, Words::verbatim(size.cards())));
        let penalty =
            Words::new(move |world, strings| wording::penalty_name(&self.rules(world), strings));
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
                move |world| self.variant(world),
                move |world, it| self.choose_variant(world, it),
            ),
            chooser(
                "setup.preset",
                None,
                presets,
                move |world| self.preset(world).name.clone(),
                move |world, name| self.choose(world, &name, None),
            ),
            chooser("setup.board_size", None, sizes, size.0, size.1)
                .shown_if(move |world| self.variant(world).fixed_deal().is_none()),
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
