//! Coins, and what the player owns.

use super::{EquippedCosmetics, Save, schema::stamp};
use crate::data::{Cosmetic, CosmeticKind, Price};

impl Save {
    /// Every coin ever earned.
    pub fn coins_earned(&self) -> u64 {
        let prizes = self.campaign_progress.coins_won.values().chain(self.achievements.values());
        prizes.map(|&coins| u64::from(coins)).fold(self.stats.lifetime().coins, u64::saturating_add)
    }

    /// Coins earned less coins paid. Two devices can spend the same coins, so it stops at zero.
    pub fn coins(&self) -> u64 {
        self.coins_paid.values().fold(self.coins_earned(), |left, &paid| left.saturating_sub(paid))
    }

    /// Whether an item is free, unlocked or in use.
    pub fn owns(&self, item: &Cosmetic) -> bool {
        let has = |id: &str| id.to_lowercase() == item.id;
        item.price == Price::Coins(0)
            || has(self.equipped_cosmetics.id(item.kind))
            || self.unlocked_cosmetics.iter().any(|id| has(id))
    }

    /// The price in coins, if the item is not owned and there are enough.
    pub fn can_buy(&self, item: &Cosmetic) -> Option<u32> {
        let Price::Coins(price) = item.price else { return None };
        (!self.owns(item) && u64::from(price) <= self.coins()).then_some(price)
    }

    pub(super) fn buy(&mut self, item: &Cosmetic) {
        if let Some(price) = self.can_buy(item) {
            self.coins_paid.insert(item.id.clone(), price.into());
            self.unlock(&item.id);
        }
    }

    pub(super) fn equip(&mut self, item: &Cosmetic, at: u64) {
        let old = self.equipped_cosmetics.id(item.kind).to_owned();
        if !self.owns(item) || old == item.id {
            return;
        }
        // An equipped item counts as owned, so the old one is unlocked before it is replaced.
        if old != item.kind.default_id() {
            self.unlock(&old);
        }
        stamp(&mut self.equipped_cosmetics.changed_at, at);
        self.equipped_cosmetics.set(item);
    }

    pub(super) fn unlock(&mut self, id: &str) {
        if !self.unlocked_cosmetics.iter().any(|it| it == id) {
            self.unlocked_cosmetics.push(id.into());
        }
    }
}

impl EquippedCosmetics {
    /// The id in use for a kind.
    pub fn id(&self, kind: CosmeticKind) -> &str {
        [&self.table_skin, &self.card_back, &self.symbol_pack][kind as usize]
    }

    /// The ids in use, other than those that everyone has.
    pub(super) fn special(&self) -> impl Iterator<Item = String> {
        let kinds =
            [CosmeticKind::TableSkin, CosmeticKind::CardBack, CosmeticKind::SymbolPack].into_iter();
        kinds.filter(|&kind| self.id(kind) != kind.default_id()).map(|kind| self.id(kind).into())
    }

    /// Puts an item in its kind's place.
    pub fn set(&mut self, item: &Cosmetic) {
        [&mut self.table_skin, &mut self.card_back, &mut self.symbol_pack][item.kind as usize]
            .clone_from(&item.id);
    }
}
