//! Giving each player a class: the one that they chose where that is open, and otherwise another.

use muster_rules::{
    match_state::Phase,
    parts::class_number,
    player::{PlayerIndex, Role},
    teams::Team,
};
use serde::{Deserialize, Serialize};

use crate::{Authority, Declined, Message, PlayerError, PlayerState};

/// The name of the class that a player chose last. As a property, it outlasts travel and a lost connection.
#[derive(Serialize, Deserialize)]
struct ChosenClass(String);

impl Message for ChosenClass {
    const NAME: &str = "muster.class";
}

/// How a player came by their class.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Settlement {
    /// The team that they were on. On another, the class may be closed or full.
    team: Option<Team>,
    /// Whether it was set for them, which lasts for the round.
    is_imposed: bool,
}

impl Authority {
    /// Gives a player a class at once, whatever its limit, until the next round or their own next choice.
    pub fn set_class(&mut self, player: PlayerIndex, name: &str) -> Result<(), PlayerError> {
        let state = self.player(player).filter(|it| it.role == Role::Player);
        state.ok_or(PlayerError::NoSuchPlayer(player))?;
        if self.state.may_choose_class(player, name) == Err(Declined::ClassClosed) {
            return Err(PlayerError::NoSuchClass(name.into()));
        }
        self.book_class(player, class_number(self.rules(), name), true);
        self.take_next_class(player);
        Ok(())
    }

    /// Grants a person's own wish. Before play, a new pawn costs nothing, so they get one at once.
    pub(crate) fn choose_class(&mut self, player: PlayerIndex, name: &str) -> Result<(), Declined> {
        self.state.may_choose_class(player, name)?;
        let class = class_number(self.rules(), name);
        self.book_class(player, class, false);
        self.remember_class(player);
        self.displace_bots(player);
        let is_before_play = !self.state.is_live(self.now) && self.state.phase() != Phase::Over;
        if self.pawn_of(player).is_none() {
            self.take_next_class(player);
        } else if is_before_play && self.player(player).is_some_and(|it| it.class != class) {
            self.restart(player);
        }
        Ok(())
    }

    /// Finds a class for whoever is new, or new to their team: people first, since bots give way.
    pub(crate) fn review_classes(&mut self) {
        if self.rules().classes.is_empty() {
            return;
        }
        let players = self.players().iter().map(|it| (it.is_bot, it.index));
        let mut players: Vec<_> = players.collect();
        players.sort_unstable();
        for (_, player) in players {
            self.settle_class(player);
            if self.pawn_of(player).is_none() {
                self.take_next_class(player);
            }
        }
    }

    /// For a pawn that is about to be made.
    pub(crate) fn grant_class(&mut self, player: PlayerIndex) {
        if !self.rules().classes.is_empty() {
            self.settle_class(player);
            self.take_next_class(player);
        }
    }

    /// Takes back the classes that were set for the last round.
    pub(super) fn restore_classes(&mut self) {
        let imposed = self.participants.iter();
        let imposed = imposed.filter(|(_, one)| one.career.class.is_imposed);
        for player in Vec::from_iter(imposed.map(|(&player, _)| player)) {
            self.forget_class(player);
        }
        self.review_classes();
    }

    /// Leaves a player without a class until the next review.
    pub(crate) fn forget_class(&mut self, player: PlayerIndex) {
        self.book_class(player, None, false);
        self.take_next_class(player);
    }

    fn settle_class(&mut self, player: PlayerIndex) {
        let (Some(state), Some(one)) = (self.player(player), self.participants.get(&player)) else {
            return;
        };
        if state.next_class.is_some()
            && state.role == Role::Player
            && state.team == one.career.class.team
        {
            return;
        }
        let is_open = |name: &&str| self.state.may_choose_class(player, name).is_ok();
        let chosen = state.property::<ChosenClass>();
        let chosen = chosen.as_ref().map(|it| it.0.as_str()).filter(is_open);
        let number = |name| class_number(self.rules(), name);
        let (is_bot, chosen) = (state.is_bot, chosen.and_then(number));
        let usual = self.usual_classes(state);
        let class = chosen.or_else(|| match is_bot {
            true => self.referee.random.pick(&usual).copied(),
            false => usual.first().copied(),
        });
        self.book_class(player, class, false);
        self.take_next_class(player);
        match is_bot {
            true => self.remember_class(player),
            false => self.displace_bots(player),
        }
    }

    /// The open classes that suit someone who has not chosen. For a bot, those that its team has fewest of.
    /// For a person, those without a limit, so that they take no place that another has asked for.
    fn usual_classes(&self, player: &PlayerState) -> Vec<u8> {
        let classes = (0..=u8::MAX).zip(&self.rules().classes);
        let open =
            classes.filter(|(_, it)| self.state.may_choose_class(player.index, &it.name).is_ok());
        let ranked = open.map(|(number, class)| match player.is_bot {
            true => (self.state.classmates(player, number).count(), number),
            false => (usize::from(class.limit > 0), number),
        });
        let ranked: Vec<_> = ranked.collect();
        let best = ranked.iter().map(|&(rank, _)| rank).min();
        let usual = ranked.into_iter().filter(|&(rank, _)| Some(rank) == best);
        usual.map(|(_, number)| number).collect()
    }

    /// Has a bot give up a person's next class, if that is now over its limit.
    fn displace_bots(&mut self, person: PlayerIndex) {
        let (state, class) = (self.player(person), self.state.next_class_of(person));
        let (Some(state), Some(class)) = (state, class.filter(|class| class.limit > 0)) else {
            return;
        };
        let others = state.next_class.iter();
        let others = Vec::from_iter(others.flat_map(|&it| self.state.classmates(state, it)));
        let bot = others.iter().find(|it| it.is_bot).map(|bot| bot.index);
        if let Some(bot) = bot.filter(|_| others.len() >= class.limit.into()) {
            self.forget_class(bot);
            self.settle_class(bot);
        }
    }

    fn remember_class(&mut self, player: PlayerIndex) {
        let Some(class) = self.state.next_class_of(player) else {
            return;
        };
        let chosen = ChosenClass(class.name.clone());
        if let Err(error) = self.set_property(player, &chosen) {
            self.warn(format!(
                "player {player}'s class will not outlast this match: {error}"
            ));
        }
    }

    fn book_class(&mut self, player: PlayerIndex, class: Option<u8>, is_imposed: bool) {
        if let (Some(state), Some(one)) = (
            self.world.state.player_mut(player),
            self.participants.get_mut(&player),
        ) {
            let team = state.team;
            (state.next_class, one.career.class) = (class, Settlement { team, is_imposed });
        }
    }

    fn take_next_class(&mut self, player: PlayerIndex) {
        if let Some(state) = self.world.state.player_mut(player) {
            state.class = state.next_class;
        }
    }
}
