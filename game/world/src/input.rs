//! A game's input: all that a player, or a bot, tells the server each tick.

use std::{any::Any, fmt, sync::Arc};

use crate::replicate::{Field, Replicate, Value, Words};

/// One tick's worth of a player's controls. Give every number a range: the server then never sees
/// a value outside it, whatever a client sends.
///
/// ```
/// # use muster_world::*;
/// #[derive(Clone, Default, Replicate)]
/// # #[net(crate = muster_world)]
/// struct Aim {
///     #[net(angle)]
///     yaw: f32,
///     fire: bool,
/// }
///
/// impl Input for Aim {
///     fn looking_only(&self) -> Self {
///         Self { yaw: self.yaw, fire: false }
///     }
/// }
/// ```
pub trait Input: Replicate {
    /// What is left of this input while the player may look but not act: before the start, after
    /// the end, and while their input is missing. By default, nothing.
    #[must_use]
    fn looking_only(&self) -> Self {
        Self::default()
    }
}

/// For a mode that takes no input.
impl Input for () {}

/// Makes input of one type from that of another.
#[derive(Clone)]
pub(crate) struct Conversion(Arc<Convert>);

/// Fills an `Option` of the one type from a value of the other, if it is given those.
type Convert = dyn Fn(&dyn Any, &mut dyn Any) + Send + Sync + std::panic::RefUnwindSafe;

impl Conversion {
    pub fn new<I: Input, J: Input>(convert: fn(&I) -> J) -> Self {
        Self(Arc::new(move |from, to| {
            if let Some((from, to)) = from.downcast_ref().zip(to.downcast_mut::<Option<J>>()) {
                *to = Some(convert(from));
            }
        }))
    }

    /// The game's input `given`, if it is an `I` or one of `conversions` makes one of it.
    pub fn read<I: Input>(conversions: &[Self], given: &dyn Any) -> Option<I> {
        let mut input: Option<I> = given.downcast_ref().cloned();
        for conversion in conversions {
            (conversion.0)(given, &mut input);
        }
        input
    }
}

impl fmt::Debug for Conversion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Conversion")
    }
}

/// All that a player sends each tick: the game's input, whose type only the game knows, and Use.
pub(crate) struct Commands {
    game: Box<dyn AnyInput>,
    pub is_using: bool,
}

/// An [`Input`] of any type.
pub(crate) trait AnyInput: Value {
    fn restrain(&mut self);
}

impl<T: Input> AnyInput for T {
    fn restrain(&mut self) {
        *self = self.looking_only();
    }
}

impl Commands {
    pub fn new(game: Box<dyn AnyInput>) -> Self {
        Self {
            game,
            is_using: false,
        }
    }

    pub fn game<I: Input>(&self) -> Option<&I> {
        (&*self.game as &dyn Any).downcast_ref()
    }

    pub fn read_as<I: Input>(&self, conversions: &[Conversion]) -> Option<I> {
        Conversion::read(conversions, &*self.game)
    }

    pub fn restrain(&mut self) {
        self.game.restrain();
        self.is_using = false;
    }

    pub fn fields(&self, fields: &mut Vec<Field>) {
        self.is_using.fields("use", fields);
        self.game.fields("input", fields);
    }

    /// There must be none.
    pub fn collection_fields(&self) -> Vec<Field> {
        let mut fields = Vec::new();
        self.game.collection_fields("input", &mut fields);
        fields
    }

    pub fn store(&self, words: &mut Vec<u32>) {
        self.is_using.store(words);
        self.game.store(words);
    }

    pub fn load(&mut self, words: &mut Words<'_>) {
        self.is_using.load(words);
        self.game.load(words);
    }

    /// The words that carry `input` and Use, if the input has this one's type.
    pub fn words_of<I: Input>(&self, input: &I, is_using: bool) -> Result<Vec<u32>, WrongInput> {
        self.game::<I>()
            .ok_or(WrongInput(std::any::type_name::<I>()))?;
        let mut words = vec![is_using.into()];
        input.store(&mut words);
        Ok(words)
    }

    /// Changes what such words say of Use.
    pub fn set_use(words: &mut [u32], is_using: bool) {
        if let Some(word) = words.first_mut() {
            *word = is_using.into();
        }
    }
}

/// Input of another type than the one that the mode was registered with.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("`{0}` is not the input type that this map's kind of mode was registered with")]
pub struct WrongInput(&'static str);
