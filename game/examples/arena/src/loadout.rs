//! What a pawn carries, as a list of words.

use fyrox_muster::prelude::*;

use crate::{Arsenal, GrenadePouch, Melee};

/// Arms a pawn as it spawns, and again whenever its player's traits give it another loadout. Put it
/// before the Melee, the Arsenal and the Grenade Pouch, which follow it.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2b96d7e1-c458-4a03-b61f-90e7a3d5c813")]
#[visit(optional)]
pub struct Loadout {
    /// What it has unless the game type says otherwise: the words of weapons in its Arsenal,
    /// `grenade` and `melee`. It holds the first weapon named.
    pub words: Vec<String>,
}

impl Default for Loadout {
    fn default() -> Self {
        Self {
            words: ["rifle", GrenadePouch::WORD, Melee::WORD]
                .map(String::from)
                .into(),
        }
    }
}

/// How a [`Loadout`] stands.
#[derive(Clone, Debug, Default, Replicate)]
pub struct LoadoutState {
    /// The row of traits that it was last armed by.
    #[net(owner)]
    row: Option<u8>,
    /// Passes a change to the other parts' `step`, so that the owner predicts it.
    #[net(local)]
    has_changed: bool,
    /// A mode may arm a pawn that has yet to begin play.
    #[net(local)]
    is_replaced: bool,
}

impl Actor for Loadout {
    type State = LoadoutState;

    fn begin_play(&self, state: &mut LoadoutState, ctx: &mut ActorContext<'_>) -> HookResult {
        let pawn = ctx.id();
        state.row = row(ctx, pawn);
        if state.is_replaced {
            return Ok(());
        }
        let words = self.words_for(ctx, pawn);
        Self::equip(ctx, pawn, &words)
    }

    fn step(&self, state: &mut LoadoutState, ctx: &mut StepContext<'_>) -> HookResult {
        let row = row(ctx, ctx.id());
        state.has_changed = std::mem::replace(&mut state.row, row) != row;
        Ok(())
    }

    fn authority_step(&self, state: &mut LoadoutState, ctx: &mut ActorContext<'_>) -> HookResult {
        match state.has_changed {
            true => check(ctx, ctx.id(), &self.words_for(ctx, ctx.id())),
            false => Ok(()),
        }
    }
}

impl Loadout {
    /// Replaces all that `pawn` carries, at any time in its life and until its traits next change
    /// that. These weapons never run out.
    ///
    /// # Errors
    /// If a word is of nothing that the pawn can carry. It is given the rest all the same.
    pub fn equip(ctx: &mut Authority, pawn: ActorId, words: &[impl AsRef<str>]) -> HookResult {
        let words: Vec<_> = words
            .iter()
            .map(|word| word.as_ref().to_lowercase())
            .collect();
        if let Some(arsenal) = ctx.part::<Arsenal>(pawn).cloned()
            && let Some(state) = ctx.state_mut::<Arsenal>(pawn)
        {
            arsenal.issue(state, &words);
        }
        if let Some(count) = ctx.part::<GrenadePouch>(pawn).map(|pouch| pouch.count)
            && let Some(state) = ctx.state_mut::<GrenadePouch>(pawn)
        {
            state.issue(count, &words);
        }
        if let Some(state) = ctx.state_mut::<Melee>(pawn) {
            state.issue(&words);
        }
        if let Some(state) = ctx.state_mut::<Self>(pawn) {
            state.is_replaced = true;
        }
        check(ctx, pawn, &words)
    }

    /// The words that the pawn being stepped has from this tick on, if they are new.
    pub(crate) fn change(ctx: &StepContext<'_>) -> Option<Vec<String>> {
        let pawn = ctx.id();
        ctx.state::<Self>(pawn).filter(|state| state.has_changed)?;
        Some(ctx.part::<Self>(pawn)?.words_for(ctx, pawn))
    }

    /// In lower case.
    fn words_for(&self, world: &World, pawn: ActorId) -> Vec<String> {
        let traits = world.owner(pawn).map(|player| world.traits(player.index));
        match traits.filter(|traits| traits.loadout_id().is_some()) {
            Some(traits) => traits.loadout().map(str::to_lowercase).collect(),
            None => self.words.iter().map(|word| word.to_lowercase()).collect(),
        }
    }
}

fn row(world: &World, pawn: ActorId) -> Option<u8> {
    world.traits(world.owner(pawn)?.index).loadout_id()
}

fn check(world: &World, pawn: ActorId, words: &[String]) -> HookResult {
    let weapons = world.part::<Arsenal>(pawn).into_iter();
    let weapons = weapons.flat_map(|arsenal| arsenal.weapons.iter().take(Arsenal::MAX_WEAPONS));
    let known: Vec<_> = weapons
        .map(|weapon| weapon.word.as_str())
        .chain(world.part::<GrenadePouch>(pawn).map(|_| GrenadePouch::WORD))
        .chain(world.part::<Melee>(pawn).map(|_| Melee::WORD))
        .collect();
    let is_known = |word: &str| known.iter().any(|known| known.to_lowercase() == word);
    match words.iter().find(|word| !is_known(word)) {
        Some(word) => Err(format!(
            "the loadout has `{word}`, which this pawn cannot carry. Use some of: {}.",
            known.join(", ")
        )
        .into()),
        None => Ok(()),
    }
}

impl ScriptTrait for Loadout {}

impl ActorScript for Loadout {}
