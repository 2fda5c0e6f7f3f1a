//! The values that a designer names: `speed`, `Arsenal.held = 2`, `aim -90..90`.

use muster_world::{ActorId, NamedField, World};

use super::{ActorEvent, Motion};

type Measure = fn(&Motion) -> f32;

/// What every actor has, and whether each is true or false.
const MEASURES: &[(&str, bool, Measure)] = &[
    ("speed", false, Motion::speed),
    ("direction", false, |it| -it.course().to_degrees()),
    ("forward", false, |it| it.velocity.z),
    ("sideways", false, |it| -it.velocity.x),
    ("upward", false, |it| it.velocity.y),
    ("aim", false, |it| it.aim.to_degrees()),
    ("backing", true, |it| it.backing),
    ("grounded", true, |it| it.is_grounded.into()),
    ("airborne", true, |it| it.is_airborne().into()),
    ("jumped", true, |it| it.has_jumped.into()),
    ("crouched", true, |it| it.is_crouched.into()),
    ("climbing", true, |it| it.is_climbing.into()),
    ("swimming", true, |it| it.is_swimming.into()),
];

/// The names that one actor has besides.
pub(crate) struct Vocabulary<'a> {
    pub fields: Vec<NamedField>,
    pub events: &'a [ActorEvent],
}

/// An actor in one frame.
pub(super) struct Reading<'a> {
    pub world: &'a World,
    pub actor: ActorId,
    pub motion: &'a Motion,
}

#[derive(Clone, Debug)]
pub(super) struct Value {
    source: Source,
    form: Form,
}

#[derive(Clone, Debug)]
enum Source {
    Measure { is_flag: bool, measure: Measure },
    Field(Box<NamedField>),
}

#[derive(Clone, Copy, Debug)]
enum Form {
    Plain,
    Above(f64),
    Below(f64),
    Equal(f64),
    /// 0 at the first number, and 1 at the second.
    Between(f64, f64),
}

impl Value {
    /// Whether it is true or false, and not a number.
    pub fn is_flag(&self) -> bool {
        match (self.form, &self.source) {
            (Form::Plain, Source::Measure { is_flag, .. }) => *is_flag,
            (Form::Plain, Source::Field(field)) => field.is_flag(),
            (form, _) => !matches!(form, Form::Between(..)),
        }
    }

    pub fn read(&self, from: &Reading<'_>) -> f64 {
        let value = match &self.source {
            Source::Measure { measure, .. } => measure(from.motion).into(),
            Source::Field(field) => field.read(from.world, from.actor).unwrap_or(0.0),
        };
        match self.form {
            Form::Plain => value,
            Form::Above(limit) => u8::from(value > limit).into(),
            Form::Below(limit) => u8::from(value < limit).into(),
            Form::Equal(other) => u8::from(value == other).into(),
            Form::Between(from, to) => ((value - from) / (to - from)).clamp(0.0, 1.0),
        }
    }

    pub fn is_true(&self, from: &Reading<'_>) -> bool {
        self.read(from).abs() >= 0.5
    }
}

impl Vocabulary<'_> {
    /// The error goes on from the text in quotes.
    pub(super) fn value(&self, text: &str) -> Result<Value, String> {
        let forms = "is not understood. Write a name, alone or as in `speed > 2`, `speed < 2`, `held = 2` or `speed 0..2`";
        let (name, form) = split(text.trim()).ok_or(forms)?;
        let measure = MEASURES.iter().find(|known| known.0 == squashed(name));
        if let Some(&(_, is_flag, measure)) = measure {
            let source = Source::Measure { is_flag, measure };
            return Ok(Value { source, form });
        }
        match &self.fields_named(name)[..] {
            [] => Err(format!(
                "names nothing that this actor has. Its values are {}",
                self.listed()
            )),
            &[field] => {
                let source = Source::Field(field.clone().into());
                Ok(Value { source, form })
            }
            several => {
                let names = Vec::from_iter(several.iter().map(|field| field.name()));
                let names = names.join(", ");
                Err(format!("could be any of {names}. Write more of the name"))
            }
        }
    }

    /// The fields whose names end with the whole words of `name`.
    pub(super) fn fields_named(&self, name: &str) -> Vec<&NamedField> {
        let ending = format!(".{}", squashed(name));
        let is_it = |it: &&NamedField| format!(".{}", squashed(it.name())).ends_with(&ending);
        self.fields.iter().filter(is_it).collect()
    }

    /// Each by its shortest name. The motor's are among the measures, and an array's first stands for all.
    fn listed(&self) -> String {
        let fields = self.fields.iter().map(NamedField::name);
        let fields = fields.filter(|it| !it.contains(".motor.") && !it.ends_with(".is_some"));
        let fields = fields.filter(|name| !name.contains('[') || name.contains("[0]"));
        let shortest = fields.map(|name| {
            let mut endings = name.rmatch_indices('.').map(|(at, _)| &name[at + 1..]);
            let alone = endings.find(|ending| self.fields_named(ending).len() == 1);
            alone.unwrap_or(name)
        });
        let measures = MEASURES.iter().map(|measure| measure.0);
        Vec::from_iter(measures.chain(shortest)).join(", ")
    }
}

fn split(text: &str) -> Option<(&str, Form)> {
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|it| it.is_finite());
    let comparisons = [
        ('>', Form::Above as fn(_) -> _),
        ('<', Form::Below),
        ('=', Form::Equal),
    ];
    for (sign, form) in comparisons {
        if let Some((name, limit)) = text.split_once(sign) {
            return Some((name, form(number(limit)?)));
        }
    }
    let Some((start, to)) = text.split_once("..") else {
        return Some((text, Form::Plain));
    };
    let (name, from) = start.trim_end().rsplit_once(' ')?;
    let (from, to) = (number(from)?, number(to)?);
    (from != to).then_some((name, Form::Between(from, to)))
}

/// A name as it is compared: in any letter case, and with or without spaces.
pub(super) fn squashed(name: &str) -> String {
    name.replace([' ', '_'], "").to_lowercase()
}
