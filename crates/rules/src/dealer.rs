//! Where the cards are: Refills, Expansions, and what can be claimed as a result.

use arrayvec::ArrayVec;

use crate::{
    Board, BoardChange, Card, CardGroup, ClaimedSet, Deck, GameRules, Match, Variant,
    set_index::SetIndex,
};

/// How many cards an Expansion adds.
const EXPANSION: usize = 3;

/// The cards of a match. Until the Deck is empty, it keeps something to claim on the Board.
#[derive(Clone, Debug)]
pub(crate) struct Dealer {
    pub deck: Deck,
    pub board: Board,
    pub claimed: ArrayVec<ClaimedSet, { Match::MAX_SETS }>,
    index: SetIndex<CardGroup>,
    /// What scores, in a variant where that is not simply every Set.
    special: Option<Vec<CardGroup>>,
    /// How many of the variant's slots are in use.
    places: usize,
}

impl Dealer {
    pub fn new(deck: Deck) -> Self {
        Self {
            deck,
            board: Board::empty(),
            claimed: ArrayVec::new(),
            index: SetIndex::default(),
            special: None,
            places: 0,
        }
    }

    pub fn first_deal(&mut self, rules: &GameRules) {
        self.open_places(rules.first_deal(), rules.variant);
        self.expand_until_playable(rules.variant);
    }

    #[inline]
    pub fn claimable(&self) -> &[CardGroup] {
        self.special.as_deref().unwrap_or(self.index.sets())
    }

    pub fn is_on_board(&self, card: Card) -> bool {
        self.index.contains(card)
    }

    /// Takes a Set that has been judged valid.
    pub fn take(&mut self, set: ClaimedSet, rules: &GameRules) -> BoardChange {
        match rules.variant {
            // Passing a constant lets the compiler specialize this call and drop the variants' code.
            Variant::Standard => self.take_in(Variant::Standard, set, rules),
            variant => self.take_in(variant, set, rules),
        }
    }

    #[inline(always)]
    fn take_in(&mut self, variant: Variant, set: ClaimedSet, rules: &GameRules) -> BoardChange {
        let leaving = variant.leaving(set.cards, &self.claimed);
        self.claimed.push(set);
        self.index.remove(&leaving);
        let emptied = self.board.take(&leaving);
        let mut holes = variant.rearrange(&mut self.board, set.cards, emptied);
        if rules.shrink_board && self.places > rules.first_deal() {
            self.places = rules.first_deal().max(self.places - holes.len());
            holes = self.board.shrink(usize::from(variant.slots()[self.places - 1]) + 1, holes);
        }
        let refilled = self.deal(holes) > 0;
        let extra_cards = self.expand_until_playable(variant);
        if variant.shuffles() {
            self.board.shuffle();
        }
        BoardChange { refilled, extra_cards }
    }

    /// Fills slots for as long as the Deck lasts, and returns how many.
    fn deal(&mut self, slots: impl Iterator<Item = usize>) -> usize {
        let mut dealt = 0;
        for slot in slots {
            let Some(card) = self.deck.draw() else { break };
            self.board.put(slot, card);
            self.index.insert(card);
            dealt += 1;
        }
        dealt
    }

    fn open_places(&mut self, count: usize, variant: Variant) {
        let slots = variant.slots()[self.places..].iter().take(count);
        self.places += self.deal(slots.map(|&slot| slot.into()));
    }

    /// Expands the Board until it has something to claim, and returns how many cards were dealt.
    #[inline(always)]
    fn expand_until_playable(&mut self, variant: Variant) -> u8 {
        let undealt = self.deck.cards_remaining();
        loop {
            self.special = variant.claimable(self.board.cards(), self.index.sets(), &self.claimed);
            if !self.claimable().is_empty() || self.deck.cards_remaining() == 0 {
                return (undealt - self.deck.cards_remaining()) as u8;
            }
            if self.places == variant.slots().len() {
                self.discard_last_places(variant);
            }
            self.open_places(EXPANSION, variant);
        }
    }

    /// Makes room on a full Board. Any 21 cards hold a Set, but not always one that continues a chain.
    #[cold]
    fn discard_last_places(&mut self, variant: Variant) {
        self.places -= EXPANSION.min(self.deck.cards_remaining());
        for &slot in &variant.slots()[self.places..] {
            let card = self.board.card_in(slot.into());
            self.index.remove(card.as_slice());
            self.board.take(card.as_slice());
        }
    }
}
