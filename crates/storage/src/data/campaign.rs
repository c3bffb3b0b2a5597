//! `campaign.json`.

use std::time::Duration;

use serde_json::{Value, json};
use set3d_rules::{ClaimKind, GameRules, Twist, Variant};
use set3d_session::{
    AiDifficulty, AiSeat, AiTier, AiTiers, GameStateSnapshot, MatchSetup, Mode, Seat, SetKind,
};

use super::{
    Catalogue, Measure, Presets, StarGoal,
    error::Mistake,
    json::Field,
    presets::read_board_size,
    source::{Source, built_in},
    tiers::read_difficulty,
};

const MAX_LEVELS: usize = 500;

/// How many times as long as a player an opponent has to take for a Set, for the player's win to be sure.
const SURE_WIN: f64 = 1.5;

/// One match of the Campaign.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// Its place, counted from 1.
    pub number: u32,
    /// Whether it comes after the Campaign proper.
    pub is_bonus: bool,
    /// The name of the chapter that begins with it, if one does.
    pub chapter: Option<String>,
    /// The opponent's name.
    pub opponent: String,
    /// The opponent's picture.
    pub avatar: String,
    /// How the opponent plays.
    pub difficulty: AiDifficulty,
    /// The kind of Set that the opponent passes over.
    pub blind_spot: Option<SetKind>,
    /// The rule that the opponent bends.
    pub twist: Option<Twist>,
    /// What earns the second and the third star.
    pub goals: [StarGoal; 2],
    /// The preset that its rules began as.
    pub preset: String,
    /// Its rules.
    pub rules: GameRules,
    /// The points that the player starts with.
    pub head_start: u32,
    /// Coins for the first win.
    pub coins: u32,
    /// The cosmetic that winning unlocks.
    pub reward: Option<String>,
}

impl Level {
    /// The terms of an attempt at this level.
    pub fn setup(&self, seed: u64, player: Seat, tiers: &AiTiers, assist: bool) -> MatchSetup {
        let ai =
            tiers.seat(&AiTier { name: "Campaign".into(), difficulty: self.difficulty }, assist);
        let opponent = Seat::ai(&self.opponent, AiSeat { blind_spot: self.blind_spot, ..ai });
        let seats = vec![
            Seat { head_start: self.head_start, ..player },
            Seat { twist: self.twist, ..opponent.with_avatar(&self.avatar) },
        ];
        MatchSetup {
            mode: Mode::Campaign { level: self.number },
            ..MatchSetup::new(seed, &self.preset, self.rules, seats)
        }
    }

    /// Which of its goals the player met in a finished attempt. With help, they meet none.
    pub fn goals_met(&self, end: &GameStateSnapshot) -> [bool; 2] {
        let is_unaided = end.result.as_ref().is_some_and(|result| !result.aided);
        self.goals.map(|goal| is_unaided && goal.is_met(end, self.blind_spot))
    }
}

/// The levels, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Campaign(Vec<Level>);

impl Campaign {
    /// The levels, bonus ones last.
    pub fn levels(&self) -> &[Level] {
        &self.0
    }

    /// The levels of each chapter. The bonus levels always begin a new one.
    pub fn chapters(&self) -> impl Iterator<Item = &[Level]> {
        self.0.chunk_by(|last, next| next.chapter.is_none() && last.is_bonus == next.is_bonus)
    }

    /// The level at which a player who needs this long for a Set should start: the first of the first
    /// chapter whose standard games they would not walk through, or of the last.
    pub fn placement(&self, pace: Duration) -> u32 {
        let is_sure =
            |level: &Level| level.difficulty.mean_delay_sec() >= pace.as_secs_f64() * SURE_WIN;
        let chapters: Vec<_> = self.chapters().filter(|levels| !levels[0].is_bonus).collect();
        let start = chapters
            .iter()
            .find(|levels| !levels.iter().filter(|it| it.rules.variant.is_standard()).all(is_sure))
            .or(chapters.last());
        start.map_or(1, |levels| levels[0].number)
    }

    /// The level with this number.
    pub fn level(&self, number: u32) -> Option<&Level> {
        self.0.iter().find(|level| level.number == number)
    }

    /// The level that awards a cosmetic.
    pub fn level_awarding(&self, id: &str) -> Option<&Level> {
        self.0.iter().find(|level| level.reward.as_deref() == Some(id))
    }

    pub(super) fn to_json(&self) -> Value {
        let to_json = |it: &Level| {
            json!({
                "opponent": it.opponent, "avatar": it.avatar, "ai": it.difficulty, "preset": it.preset,
                "initialBoardSize": it.rules.initial_board_size, "headStart": it.head_start,
                "coins": it.coins, "reward": it.reward, "chapter": it.chapter, "variant": it.rules.variant,
                "blindSpot": it.blind_spot, "twist": it.twist, "goals": StarGoal::to_json(it.goals),
            })
        };
        let list =
            |bonus| self.0.iter().filter(|it| it.is_bonus == bonus).map(to_json).collect::<Value>();
        json!({ "levels": list(false), "bonusLevels": list(true) })
    }
}

/// The other files, which levels refer to.
pub(super) struct Context<'a>(pub &'a AiTiers, pub &'a Presets, pub &'a Catalogue);

pub(super) fn load(source: &mut Source, context: &Context) -> Campaign {
    Campaign(
        source.load(&built_in!("campaign.json"), |file| read(file, context)).unwrap_or_default(),
    )
}

fn read(file: &Field, context: &Context) -> Result<Vec<Level>, Mistake> {
    let [levels, bonus] = file.fields(["levels", "bonusLevels"])?;
    let (main, bonus) =
        (levels.list()?, bonus.optional().map(Field::list).transpose()?.unwrap_or_default());
    if main.is_empty() || main.len() + bonus.len() > MAX_LEVELS {
        return Err(levels.mistake(format!("must have 1 to {MAX_LEVELS} entries")));
    }
    let entries = main.iter().map(|it| (it, false)).chain(bonus.iter().map(|it| (it, true)));
    (1..)
        .zip(entries)
        .map(|(number, (entry, is_bonus))| read_level(entry, number, is_bonus, context))
        .collect()
}

fn read_level(
    entry: &Field,
    number: u32,
    is_bonus: bool,
    Context(tiers, presets, catalogue): &Context,
) -> Result<Level, Mistake> {
    let [
        opponent,
        avatar,
        ai,
        preset,
        size,
        head_start,
        coins,
        reward,
        chapter,
        variant,
        blind_spot,
        twist,
        goals,
    ] = entry.fields([
        "opponent",
        "avatar",
        "ai",
        "preset",
        "initialBoardSize",
        "headStart",
        "coins",
        "reward",
        "chapter",
        "variant",
        "blindSpot",
        "twist",
        "goals",
    ])?;
    let count =
        |field: &Field, most| field.optional().map_or(Ok(0), |it| it.whole_number(0..=most));

    let named: Vec<_> = presets.all().iter().map(|it| (it.name.as_str(), it)).collect();
    let preset = preset.choice(&named)?;
    let mut rules = preset.rules;
    if let Some(size) = size.optional() {
        rules.initial_board_size = read_board_size(size)?;
    }
    if let Some(variant) = variant.optional() {
        rules.variant = variant.choice(&Variant::ALL.map(|it| (it.name(), it)))?;
    }
    let kind = blind_spot.optional().map(|it| it.choice(&SetKind::NAMED)).transpose()?;
    if kind.is_some()
        && (rules.variant.claim_kind() != ClaimKind::Set || rules.variant.is_face_down())
    {
        return Err(blind_spot.mistake(format!("has no meaning in {}", rules.variant)));
    }
    let stars = goals.optional().map_or(Ok(StarGoal::USUAL), StarGoal::read)?;
    if kind.is_none() && stars.iter().any(|goal| goal.0 == Measure::BlindSets) {
        return Err(goals.mistake("has blindSets, but the level has no blindSpot"));
    }
    let bent = twist.optional().map(|it| it.choice(&Twist::NAMED)).transpose()?;
    if bent == Some(Twist::Shuffle) && !rules.variant.link_slots().is_empty() {
        return Err(twist.mistake("cannot shuffle a chain"));
    }
    let difficulty = match ai.text() {
        Ok(_) => ai.choice(
            &tiers.all().iter().map(|it| (it.name.as_str(), it.difficulty)).collect::<Vec<_>>(),
        )?,
        Err(_) => read_difficulty(&ai)?,
    };
    // An empty catalogue failed to load, which is already reported, so any reward id is accepted.
    let reward = reward.optional().map(|field| {
        let id = field.name_text()?.to_lowercase();
        let known = catalogue.all().is_empty() || catalogue.get(&id).is_some();
        known.then_some(id).ok_or_else(|| field.is_not("an id from cosmetics_catalogue.json"))
    });
    Ok(Level {
        number,
        is_bonus,
        chapter: chapter.optional().map(Field::name_text).transpose()?,
        opponent: opponent.name_text()?,
        avatar: avatar
            .optional()
            .map(Field::name_text)
            .transpose()?
            .unwrap_or_default()
            .to_lowercase(),
        difficulty,
        blind_spot: kind,
        twist: bent,
        goals: stars,
        preset: preset.name.clone(),
        rules,
        head_start: count(&head_start, 26)?,
        coins: count(&coins, 100_000)?,
        reward: reward.transpose()?,
    })
}
