//! What has been said in a room, and whom this device does not want to hear.

use std::collections::{BTreeSet, VecDeque};

use set3d_protocol::{ChatLine, Emote, MemberId, Name};

const LINES_KEPT: usize = 50;

/// One line of a room's conversation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// Who said it.
    pub by: MemberId,
    /// Their name at the time.
    pub name: Name,
    /// What they said.
    pub said: Said,
}

/// The content of a [`Remark`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Said {
    /// Typed text.
    Text(ChatLine),
    /// A spectator's phrase.
    Emote(Emote),
    /// In place of this device's own line, which was over the rate limit.
    TooFast,
}

/// A room's conversation.
#[derive(Debug, Default)]
pub struct Chat {
    remarks: VecDeque<Remark>,
    /// Those who are not heard.
    pub muted: BTreeSet<MemberId>,
    /// Whether nobody's typed text is heard.
    pub is_muted: bool,
    /// The accounts that are never heard.
    pub blocked: Vec<String>,
}

impl Chat {
    /// The latest remarks of those who are not muted, the oldest first.
    pub fn remarks(&self) -> impl DoubleEndedIterator<Item = &Remark> {
        self.remarks.iter().filter(|it| self.is_heard(it))
    }

    fn is_heard(&self, remark: &Remark) -> bool {
        !self.muted.contains(&remark.by) && !(self.is_muted && matches!(remark.said, Said::Text(_)))
    }

    /// Adds a remark, and returns whether it is heard.
    pub(super) fn add(&mut self, remark: Remark) -> bool {
        let is_heard = self.is_heard(&remark);
        if is_heard {
            self.remarks.drain(..(self.remarks.len() + 1).saturating_sub(LINES_KEPT));
            self.remarks.push_back(remark);
        }
        is_heard
    }
}
