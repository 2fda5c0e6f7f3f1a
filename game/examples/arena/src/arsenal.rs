//! The weapons that a pawn can carry: switching, reloading and the trigger.

use fyrox_muster::prelude::*;

use crate::{Loadout, Melee, SoldierInput, Weapon};

/// The value of `held` for empty hands.
const NOTHING: u8 = u8::MAX;

/// Every weapon that a pawn can come by. Its [`Loadout`](crate::Loadout) and pickups give them to it.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "d83f15a9-67be-4c02-a4e8-29c7f0b61d03")]
#[visit(optional)]
pub struct Arsenal {
    /// Up to 6, in the order in which a player goes through them.
    pub weapons: Vec<Weapon>,

    /// Seconds from taking a weapon in hand to its first shot.
    #[reflect(
        display_name = "Draw Time (s)",
        min_value = 0.0,
        max_value = 10.0,
        step = 0.05
    )]
    pub draw_time: f32,
}

impl Default for Arsenal {
    fn default() -> Self {
        Self {
            weapons: vec![Weapon::default()],
            draw_time: 0.3,
        }
    }
}

/// A pawn's rounds for one weapon. With none, it does not carry the weapon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Replicate)]
pub struct Ammunition {
    /// In the magazine.
    #[net(owner)]
    pub rounds: u8,
    /// Besides those, or [`ENDLESS`](Self::ENDLESS).
    #[net(owner)]
    pub spare: u8,
}

impl Ammunition {
    /// The spare rounds of a weapon of the loadout, which never run out.
    pub const ENDLESS: u8 = u8::MAX;

    fn load(&mut self, magazine: u8) {
        let room = magazine.saturating_sub(self.rounds);
        if self.spare == Self::ENDLESS {
            self.rounds += room;
        } else {
            let moved = room.min(self.spare);
            (self.rounds, self.spare) = (self.rounds + moved, self.spare - moved);
        }
    }
}

/// How an [`Arsenal`] stands.
#[derive(Clone, Debug, Default, Replicate)]
pub struct ArsenalState {
    /// Counts shots, wrapping at [`SHOT_CYCLE`](Self::SHOT_CYCLE). Every machine draws its tracers
    /// from this, which costs a few bits where an event would cost a reliable message.
    #[net(max = 15)]
    pub shots: u8,
    /// A whole byte: the wire lists narrow fields first, so one more would make the others dearer to name.
    held: u8,
    /// For each of the arsenal's weapons.
    #[net(owner)]
    pub ammunition: [Ammunition; Arsenal::MAX_WEAPONS],
    /// Set for as long as the magazine is being changed.
    #[net(owner)]
    pub reload: TickTimer,
    #[net(owner)]
    pub(crate) cooldown: TickTimer,
    /// Passes a shot from `step` to `authority_step`.
    #[net(local)]
    has_fired: bool,
}

impl ArsenalState {
    /// The number of values that [`shots`](Self::shots) goes through.
    pub const SHOT_CYCLE: u8 = 16;

    /// The place in the arsenal of the weapon in hand. Everyone is told.
    pub fn held(&self) -> Option<usize> {
        (self.held != NOTHING).then_some(self.held.into())
    }

    /// The rounds of the weapon in hand.
    pub fn in_hand(&self) -> Ammunition {
        let held = self.ammunition.get(usize::from(self.held));
        held.copied().unwrap_or_default()
    }

    /// The places in the arsenal of the weapons that it carries, in order.
    pub fn carried(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        let all = self.ammunition.iter().enumerate();
        all.filter_map(|(at, stock)| (*stock != Ammunition::default()).then_some(at))
    }

    /// Takes a weapon in hand, or none. It can fire once `ready` has run.
    pub(crate) fn draw(&mut self, weapon: Option<usize>, ready: TickTimer) {
        self.held = weapon.and_then(|at| at.try_into().ok()).unwrap_or(NOTHING);
        (self.reload, self.cooldown) = (TickTimer::NONE, ready);
    }
}

impl Arsenal {
    /// The most weapons that an arsenal can have.
    pub const MAX_WEAPONS: usize = 6;

    /// The weapon with this word, in any letter case, and its place.
    pub fn find(&self, word: &str) -> Option<(usize, &Weapon)> {
        let mut weapons = self.weapons.iter().take(Self::MAX_WEAPONS).enumerate();
        weapons.find(|(_, weapon)| weapon.word.eq_ignore_ascii_case(word))
    }

    /// The weapon in `pawn`'s hands.
    pub fn held_by(world: &World, pawn: ActorId) -> Option<&Weapon> {
        let held = world.state::<Self>(pawn)?.held()?;
        world.part::<Self>(pawn)?.weapons.get(held)
    }

    /// Replaces what is carried with the weapons among `words`.
    pub(crate) fn issue(&self, state: &mut ArsenalState, words: &[String]) {
        let weapons = || words.iter().filter_map(|word| self.find(word));
        state.ammunition = Default::default();
        for (at, weapon) in weapons() {
            state.ammunition[at] = Ammunition {
                rounds: weapon.magazine,
                spare: Ammunition::ENDLESS,
            };
        }
        state.draw(weapons().next().map(|(at, _)| at), state.cooldown);
    }

    /// Changes to the weapon that is asked for, or from one that is spent.
    fn switch(&self, state: &mut ArsenalState, wish: u8, now: Now) {
        let wish = usize::from(wish).checked_sub(1);
        let carried = |weapon: Option<usize>| state.carried().find(|&at| Some(at) == weapon);
        let next = carried(wish).or_else(|| carried(state.held()));
        let next = next.or_else(|| state.carried().next());
        if next != state.held() {
            state.draw(next, TickTimer::from_seconds(now, self.draw_time));
        }
    }
}

impl Actor for Arsenal {
    type State = ArsenalState;

    fn begin_play(&self, _: &mut ArsenalState, _: &mut ActorContext<'_>) -> HookResult {
        let (count, most) = (self.weapons.len(), Self::MAX_WEAPONS);
        if count > most {
            return Err(format!(
                "Weapons has {count} entries, and at most {most} can be carried. Remove some."
            )
            .into());
        }
        Ok(())
    }

    fn step(&self, state: &mut ArsenalState, ctx: &mut StepContext<'_>) -> HookResult {
        let (input, now): (SoldierInput, _) = (ctx.input(), ctx.now());
        state.has_fired = false;
        if let Some(words) = Loadout::change(ctx) {
            self.issue(state, &words);
        }
        // Switching must be no way round a slow weapon's interval.
        if !state.cooldown.is_running(now) {
            self.switch(state, input.weapon, now);
        }
        let held = usize::from(state.held);
        let Some((weapon, stock)) = self.weapons.get(held).zip(state.ammunition.get_mut(held))
        else {
            return Ok(());
        };
        if state.reload.expired(now) {
            stock.load(weapon.magazine);
            state.reload = TickTimer::NONE;
        }
        if state.reload.is_set() {
            return Ok(());
        }
        let is_swinging = || {
            let melee = ctx.state::<Melee>(ctx.id());
            melee.is_some_and(|melee| melee.recovery.is_running(now))
        };
        let needs_rounds = stock.rounds == 0 || (input.reload && stock.rounds < weapon.magazine);
        if needs_rounds && stock.spare > 0 {
            state.reload = TickTimer::from_seconds(now, weapon.reload_time);
        } else if input.fire
            && stock.rounds > 0
            && !state.cooldown.is_running(now)
            && !is_swinging()
        {
            stock.rounds -= 1;
            state.shots = (state.shots + 1) % ArsenalState::SHOT_CYCLE;
            state.cooldown = TickTimer::from_seconds(now, weapon.interval);
            state.has_fired = true;
        }
        Ok(())
    }

    fn authority_step(&self, state: &mut ArsenalState, ctx: &mut ActorContext<'_>) -> HookResult {
        let (pawn, weapon) = (ctx.id(), self.weapons.get(usize::from(state.held)));
        let fired = weapon.filter(|_| state.has_fired);
        fired.map_or(Ok(()), |weapon| weapon.fire(ctx, pawn))
    }
}

impl ScriptTrait for Arsenal {}

impl ActorScript for Arsenal {}
