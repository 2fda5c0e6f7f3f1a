//! Who has which class, and which are still to be had.

use muster_rules::{
    parts::{ClassRules, class_number},
    player::{PlayerIndex, Role},
};

use super::{GameState, PlayerState};
use crate::Declined;

impl GameState {
    /// A player's class, if the rules have any for them.
    pub fn class_of(&self, player: PlayerIndex) -> Option<&ClassRules> {
        let number = self.player(player)?.class?;
        self.rules.rules.classes.get(usize::from(number))
    }

    /// The class that a player's next pawn will have.
    pub fn next_class_of(&self, player: PlayerIndex) -> Option<&ClassRules> {
        let number = self.player(player)?.next_class?;
        self.rules.rules.classes.get(usize::from(number))
    }

    /// Whether a person would be given the class with this name if they asked, or else why not.
    /// Bots do not count against its limit, since they give way.
    pub fn may_choose_class(&self, player: PlayerIndex, name: &str) -> Result<(), Declined> {
        let rules = &self.rules.rules;
        let player = self.player(player).filter(|it| it.role == Role::Player);
        let (player, number) = player
            .zip(class_number(rules, name))
            .ok_or(Declined::ClassClosed)?;
        let mut open = rules.classes_for(player.team);
        let class = open.find(|class| class_number(rules, &class.name) == Some(number));
        let limit = usize::from(class.ok_or(Declined::ClassClosed)?.limit);
        let rivals = self.classmates(player, number);
        let rivals = rivals.filter(|other| player.is_bot || !other.is_bot);
        match limit == 0 || rivals.count() < limit {
            true => Ok(()),
            false => Err(Declined::ClassFull),
        }
    }

    /// The others on a player's team who have a class, or will with their next pawn.
    pub(crate) fn classmates<'a>(
        &'a self,
        player: &'a PlayerState,
        class: u8,
    ) -> impl Iterator<Item = &'a PlayerState> {
        self.players.iter().filter(move |other| {
            other.index != player.index
                && other.team == player.team
                && [other.class, other.next_class].contains(&Some(class))
        })
    }
}
