//! Players' tags: giving and taking them, and keeping one held by someone who was picked for it.

use muster_rules::{
    parts::{is_same_word, is_word},
    player::{PlayerIndex, Role},
    scoring::Combatant,
};

use crate::{Audience, Authority, PlayerError, PlayerState, Signal};

/// A tag that one player is to have for the rest of the round.
#[derive(Clone, Debug)]
pub(super) struct Pick {
    tag: String,
    among: Audience,
    /// `None` while there is nobody to pick.
    holder: Option<Combatant>,
}

impl Pick {
    pub fn is_for(&self, tag: &str) -> bool {
        is_same_word(&self.tag, tag)
    }
}

impl Authority {
    /// Gives a player a tag, such as `vip`, for rows of traits and for logic to ask about. They keep it
    /// through deaths, until the next round begins, or they switch teams or go to watch.
    pub fn give_tag(&mut self, player: PlayerIndex, tag: &str) -> Result<(), PlayerError> {
        let tag = checked(tag)?;
        let state = self.world.state.player_mut(player);
        let state = state.filter(|state| state.role == Role::Player);
        let state = state.ok_or(PlayerError::NoSuchPlayer(player))?;
        if state.has_tag(tag) {
            return Ok(());
        }
        if state.tags.len() >= PlayerState::MAX_TAGS {
            return Err(PlayerError::TooManyTags);
        }
        state.tags.push(tag.into());
        self.raise(Signal::new("gains").player(player).name(tag));
        Ok(())
    }

    /// Takes a tag from a player, if they have it. If they were picked for it, nobody takes their place.
    pub fn take_tag(&mut self, player: PlayerIndex, tag: &str) {
        let is_theirs = |pick: &Pick| pick.holder.is_some_and(|it| it.player() == player);
        let picks = &mut self.referee.picks;
        picks.retain(|pick| !(pick.is_for(tag) && is_theirs(pick)));
        let state = self.world.state.player_mut(player);
        if let Some(state) = state.filter(|state| state.has_tag(tag)) {
            state.tags.retain(|own| !is_same_word(own, tag));
            self.raise(Signal::new("loses").player(player).name(tag.trim()));
        }
    }

    /// Gives a tag to one player who lacks it and is not out: at random among those who have been picked
    /// for it least often. If they leave, switch teams or go to watch, another is picked. So is the first
    /// to come, if a team has nobody yet.
    pub fn pick_for_tag(
        &mut self,
        tag: &str,
        among: Audience,
    ) -> Result<Option<PlayerIndex>, PlayerError> {
        let mut pick = Pick {
            tag: checked(tag)?.into(),
            among,
            holder: None,
        };
        // A rule that keeps picking from an empty team leaves one vacancy, and not one for each try.
        let is_same = |it: &Pick| it.holder.is_none() && it.among == pick.among && it.is_for(tag);
        self.referee.picks.retain(|it| !is_same(it));
        let lasts = self.fill(&mut pick);
        let holder = pick.holder.map(Combatant::player);
        self.referee.picks.extend(lasts.then_some(pick));
        Ok(holder)
    }

    /// Picks again for each tag whose holder has gone.
    pub(crate) fn renew_picks(&mut self) {
        let mut picks = std::mem::take(&mut self.referee.picks);
        picks.retain_mut(|pick| {
            let holds = |holder: Combatant| {
                let mut staying = self.staying();
                staying.any(|it| it.combatant().is(holder) && it.has_tag(&pick.tag))
            };
            pick.holder.is_some_and(holds) || self.fill(pick)
        });
        self.referee.picks = picks;
    }

    /// Gives whether it has a holder now, or is to wait for one.
    fn fill(&mut self, pick: &mut Pick) -> bool {
        let pool = Vec::from_iter(self.staying().filter(|it| pick.among.includes(it)));
        let waits = pool.is_empty() && !matches!(pick.among, Audience::Players(_));
        let free = pool.into_iter().filter(|it| {
            !it.is_out() && !it.has_tag(&pick.tag) && it.tags.len() < PlayerState::MAX_TAGS
        });
        let free: Vec<_> = free.map(|player| player.index).collect();
        let player = self.pick_fairly(&pick.tag.to_lowercase(), &free);
        let player = player.filter(|&player| self.give_tag(player, &pick.tag).is_ok());
        pick.holder = player.and_then(|player| Some(self.player(player)?.combatant()));
        pick.holder.is_some() || waits
    }

    /// Takes all of a player's tags. Others are picked for those that they were picked for.
    pub(crate) fn strip_tags(&mut self, player: PlayerIndex) {
        for tag in self.drain_tags(player) {
            self.raise(Signal::new("loses").player(player).name(tag));
        }
    }

    /// A new round starts afresh, so this is no event.
    pub(super) fn clear_tags(&mut self) {
        self.referee.picks.clear();
        for player in Vec::from_iter(self.participants.keys().copied()) {
            self.drain_tags(player);
        }
    }

    fn drain_tags(&mut self, player: PlayerIndex) -> Vec<String> {
        let state = self.world.state.player_mut(player);
        state.map_or(Vec::new(), |state| std::mem::take(&mut state.tags))
    }
}

fn checked(tag: &str) -> Result<&str, PlayerError> {
    let tag = Some(tag.trim()).filter(|tag| !tag.is_empty() && is_word(tag));
    tag.ok_or(PlayerError::BadTag)
}
