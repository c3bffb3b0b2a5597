//! Puts the game's values into words.

use std::time::Duration;

use bevy::prelude::*;
use set3d_protocol::daily::Day;
use set3d_rules::{Attribute, Card, CardGroup, Flaw, GameRules, Penalty, PenaltyMode, Variant};
use set3d_session::{Pace, PlayerSnapshot, SoloMode};
use set3d_storage::{
    data::SymbolsLook,
    save::{Ink, MatchChoices, Stats},
};

use crate::{
    appearance::Appearance, data::Data, play::preset_named, saving::Preferences,
    theme::prelude::LocalizationService,
};

/// Names cards by the inks and symbols that are on screen.
pub struct Naming<'a> {
    inks: [Ink; 3],
    pack: &'a SymbolsLook,
}

impl<'a> Naming<'a> {
    pub fn of(world: &'a World) -> Self {
        Self {
            inks: world.resource::<Preferences>().inks(),
            pack: &world.resource::<Appearance>().symbols,
        }
    }

    /// One of a card's values: "two", "green", "striped", or "oval" or "ovals" as its number needs.
    pub fn value(&self, attribute: Attribute, card: Card, strings: &LocalizationService) -> String {
        self.word(attribute, card.digit(attribute), card.digit(Attribute::Number) > 0, strings)
    }

    fn word(
        &self,
        attribute: Attribute,
        digit: usize,
        plural: bool,
        strings: &LocalizationService,
    ) -> String {
        let keys = match attribute {
            Attribute::Number => ["number.one", "number.two", "number.three"],
            Attribute::Color => self.inks.map(ink_key),
            Attribute::Shading => ["shading.solid", "shading.striped", "shading.open"],
            Attribute::Shape => {
                let group = if plural { "shapes" } else { "shape" };
                return strings.get(&format!("{group}.{}", self.pack.symbols[digit].name)).into();
            }
        };
        strings.get(keys[digit]).into()
    }

    /// "two green striped ovals"
    pub fn card(&self, card: Card, strings: &LocalizationService) -> String {
        let [number, shape, color, shading] =
            Attribute::ALL.map(|attribute| self.value(attribute, card, strings));
        strings.format(
            "card.name",
            &[("number", &number), ("color", &color), ("shading", &shading), ("shape", &shape)],
        )
    }

    /// What is wrong with a Claim.
    pub fn why_wrong(&self, cards: CardGroup, flaw: Flaw, strings: &LocalizationService) -> String {
        match flaw {
            Flaw::Mixed(mixed) => self.why_not_a_set(cards.trio(), mixed, strings),
            Flaw::NoPairs => strings.get("game.no_pairs").into(),
            Flaw::MixedThirds(mixed) => strings
                .format("game.no_six_pack", &[("attribute", &strings.get(attribute_key(mixed)))]),
        }
    }

    /// "Not a Set by color: two are red and one is green"
    fn why_not_a_set(
        &self,
        cards: [Card; 3],
        mixed: Attribute,
        strings: &LocalizationService,
    ) -> String {
        let digits = match cards.map(|card| card.digit(mixed)) {
            [a, b, c] if a == b => [a, c],
            [a, b, c] if a == c => [a, b],
            [a, b, _] => [b, a],
        };
        let key = match mixed {
            Attribute::Number => "game.mixed_number",
            Attribute::Shape => "game.mixed_shape",
            Attribute::Color => "game.mixed_color",
            Attribute::Shading => "game.mixed_shading",
        };
        let [pair, odd] = digits.map(|digit| self.word(mixed, digit, true, strings));
        strings.format(key, &[("pair", &pair), ("odd", &odd)])
    }
}

/// The key of an ink's name.
pub fn ink_key(ink: Ink) -> &'static str {
    match ink {
        Ink::Red => "color.red",
        Ink::Orange => "color.orange",
        Ink::Gold => "color.gold",
        Ink::Green => "color.green",
        Ink::Teal => "color.teal",
        Ink::Blue => "color.blue",
        Ink::Navy => "color.navy",
        Ink::Purple => "color.purple",
        Ink::Pink => "color.pink",
        Ink::Brown => "color.brown",
        Ink::Gray => "color.gray",
        Ink::Black => "color.black",
    }
}

/// The key of a solo mode's name.
pub fn solo_key(mode: SoloMode) -> &'static str {
    match mode {
        SoloMode::Sprint => "solo.sprint",
        SoloMode::Zen => "solo.zen",
        SoloMode::Placement => "campaign.placement",
    }
}

/// The key of an attribute's name.
pub fn attribute_key(attribute: Attribute) -> &'static str {
    match attribute {
        Attribute::Number => "attribute.number",
        Attribute::Shape => "attribute.shape",
        Attribute::Color => "attribute.color",
        Attribute::Shading => "attribute.shading",
    }
}

/// "2 January"
pub fn date(day: Day, strings: &LocalizationService) -> String {
    strings.format("date.day", &[("day", &day.month_and_day().1), ("month", &month(day, strings))])
}

/// "January"
pub fn month(day: Day, strings: &LocalizationService) -> &str {
    let mut names = strings.get("date.months").split(',');
    names.nth(day.month_and_day().0 as usize - 1).unwrap_or_default().trim()
}

/// What a wrong Claim costs under these rules.
pub fn penalty_name(rules: &GameRules, strings: &LocalizationService) -> String {
    let key = match rules.penalty_mode {
        PenaltyMode::None => "setup.penalty_none",
        PenaltyMode::Point => "setup.penalty_point",
        PenaltyMode::Time if rules.is_timed() => "setup.penalty_time",
        PenaltyMode::Time => "setup.penalty_wait",
    };
    strings.format(key, &[("seconds", &rules.time_penalty_sec)])
}

/// A message, followed by what the wrong Claim cost if it cost anything.
pub fn with_penalty(
    message: String,
    penalty: Option<Penalty>,
    strings: &LocalizationService,
) -> String {
    let (key, amount) = match penalty {
        Some(Penalty::Points(points @ 1..)) => ("game.penalty_point", points.into()),
        Some(Penalty::Time(time)) => ("game.penalty_time", time.as_secs()),
        _ => return message,
    };
    strings.format(key, &[("message", &message), ("amount", &amount)])
}

/// A variant's name or, with an ending to the key, something else about it.
pub fn about_variant(variant: Variant, ending: &str, strings: &LocalizationService) -> String {
    strings.get(&format!("variant.{variant}{ending}")).into()
}

/// "Classic", or "UltraSet · Classic".
pub fn with_variant(rules: &str, variant: Variant, strings: &LocalizationService) -> String {
    match variant {
        Variant::Standard => rules.into(),
        other => format!("{} · {rules}", about_variant(other, "", strings)),
    }
}

/// "Classic", "Custom", or "UltraSet · Classic".
pub fn chosen_rules(choices: &MatchChoices, data: &Data) -> String {
    let rules = match choices.overrides {
        Some(_) => data.strings.get("setup.custom"),
        None => data.strings.preset_name(&preset_named(&choices.preset, data).name),
    };
    with_variant(rules, choices.variant, &data.strings)
}

/// "Played 4 · won 2 · best clear 1:10"
pub fn variant_record(stats: &Stats, variant: Variant, strings: &LocalizationService) -> String {
    let Some(totals) = stats.lifetime().variants.remove(&variant) else {
        return strings.get("variants.unplayed").into();
    };
    let find_time = Duration::from_millis(totals.find_time_ms / totals.sets.max(1));
    let best = stats.clear_times(variant).into_iter().flatten().map(|(preset, &ms)| {
        let (rules, time) = (strings.preset_name(preset), precise_clock(ms));
        strings.format("variants.best", &[("rules", &rules), ("time", &time)])
    });
    let parts = [
        Some(strings.format("variants.played", &[("count", &totals.games)])),
        (totals.contested > 0).then(|| {
            strings.format("variants.won", &[("won", &totals.wins), ("count", &totals.contested)])
        }),
        (totals.sets > 0).then(|| {
            strings.format("variants.find_time", &[("time", &short_time(Some(find_time), strings))])
        }),
    ];
    Vec::from_iter(parts.into_iter().flatten().chain(best)).join(" · ")
}

/// "Ana 12 · Mira 11"
pub fn scores(players: &[PlayerSnapshot], strings: &LocalizationService) -> String {
    let score = |it: &PlayerSnapshot| {
        strings.format("menu.score", &[("name", &it.name), ("score", &it.score)])
    };
    Vec::from_iter(players.iter().map(score)).join(" · ")
}

pub fn ghost_name<'a>(pace: &'a Pace, strings: &'a LocalizationService) -> &'a str {
    if pace.name.is_empty() { strings.get("ghosts.nameless") } else { &pace.name }
}

/// "1.8 s ahead"
pub fn lead(pace: &Pace, strings: &LocalizationService) -> String {
    let key = match pace.lead_tenths {
        ..0 => "ghosts.behind",
        0 => "ghosts.level",
        1.. => "ghosts.ahead",
    };
    let time = Duration::from_millis(pace.lead_tenths.unsigned_abs() * 100);
    strings.format(key, &[("time", &short_time(Some(time), strings))])
}

/// "2:41", or "1:02:41".
pub fn clock(seconds: u64) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// "2:41.3"
pub fn precise_clock(ms: u64) -> String {
    format!("{}.{}", clock(ms / 1000), ms / 100 % 10)
}

/// "−1.8" or "+0.4", for so many tenths of a second.
pub fn signed_tenths(tenths: i64) -> String {
    format!("{}{}.{}", if tenths < 0 { '−' } else { '+' }, tenths.abs() / 10, tenths.abs() % 10)
}

/// "−2" or "+3"
pub fn signed(number: i64) -> String {
    format!("{}{}", if number < 0 { '−' } else { '+' }, number.abs())
}

/// "7.3 s", or a dash if there is no time to show.
pub fn short_time(time: Option<Duration>, strings: &LocalizationService) -> String {
    match time {
        Some(time) => {
            strings.format("ui.seconds", &[("seconds", &format!("{:.1}", time.as_secs_f64()))])
        }
        None => strings.get("ui.no_value").into(),
    }
}

#[cfg(test)]
mod tests {
    use set3d_rules::{Color::*, Number::*, Shading::*, Shape::*};
    use set3d_storage::data::GameData;

    use super::*;

    #[test]
    fn words_follow_the_palette_and_the_symbol_pack() {
        let GameData { strings, catalogue, .. } = GameData::load(None).0;
        let [pack, sky] = &["symbol_default", "symbol_sky"].map(|id| catalogue.symbols(id));
        let card = Card::new(Two, Oval, Green, Striped);
        assert_eq!(
            Naming { inks: Ink::STANDARD, pack }.card(card, &strings),
            "two green striped ovals"
        );
        assert_eq!(
            Naming { inks: Ink::COLORBLIND, pack: sky }
                .card(Card::new(One, Squiggle, Red, Open), &strings),
            "one orange open moon"
        );

        let mut cards =
            [card, Card::new(One, Oval, Red, Striped), Card::new(Three, Oval, Red, Striped)];
        for _ in 0..3 {
            let why = |inks| Naming { inks, pack }.why_not_a_set(cards, Attribute::Color, &strings);
            assert_eq!(why(Ink::STANDARD), "Not a Set by color: two are red and one is green");
            assert_eq!(why(Ink::COLORBLIND), "Not a Set by color: two are orange and one is blue");
            cards.rotate_left(1);
        }
    }

    #[test]
    fn a_day_is_named_by_its_month() {
        let strings = GameData::load(None).0.strings;
        assert_eq!(
            [20_818, 20_819].map(|it| date(Day(it), &strings)),
            ["31 December", "1 January"]
        );
    }

    #[test]
    fn clocks_gain_hours_only_when_they_need_them() {
        assert_eq!([0, 161, 3761].map(clock), ["0:00", "2:41", "1:02:41"]);
    }
}
