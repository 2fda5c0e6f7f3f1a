//! What a clip is for, going by its name: `Armature|Crouch_WalkBack` crouches and walks backward.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stance {
    Standing,
    Crouching,
    Climbing,
    Swimming,
}

/// From the slowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pace {
    Walk,
    Run,
    Sprint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Way {
    Forward,
    Backward,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Idle(Stance),
    Move(Stance, Pace, Way),
    Jump,
    Fall,
    Land,
    Die,
}

/// The words of a clip's or a bone's name, in lower case, without the armature's before them.
pub(crate) fn words(name: &str) -> Vec<String> {
    let own = name.rsplit(['|', ':', '@']).next().unwrap_or(name);
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in own.chars() {
        if letter.is_uppercase() && last.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
        last = letter;
    }
    Vec::from_iter(spaced.split_whitespace().map(str::to_lowercase))
}

/// Whether `word` is `stem`, or a form of it such as `running` or `dies`.
pub(super) fn is_form_of(word: &str, stem: &str) -> bool {
    let root = stem.strip_suffix('e').unwrap_or(stem);
    let doubled = root.chars().chain(root.chars().last()).collect::<String>();
    let has = |start: &str, ends: &[&str]| {
        word.strip_prefix(start)
            .is_some_and(|it| ends.contains(&it))
    };
    has(stem, &["", "s"]) || has(root, &["ing", "ed"]) || has(&doubled, &["ing", "ed"])
}

/// The role, and how many of the name's words have no part in it.
pub(super) fn role_of(name: &str) -> Option<(Role, usize)> {
    let mut left = words(name);
    let mut take = |stems: &[&str]| {
        let before = left.len();
        left.retain(|word| !stems.iter().any(|stem| is_form_of(word, stem)));
        left.len() < before
    };
    let stance = first([
        (take(&["crouch", "duck", "sneak"]), Stance::Crouching),
        (take(&["climb", "ladder"]), Stance::Climbing),
        (take(&["swim"]), Stance::Swimming),
    ]);
    let is_treading = take(&["tread", "float"]);
    let is_idle = take(&["idle", "stand"]);
    let pace = first([
        (take(&["sprint"]), Pace::Sprint),
        (take(&["run", "jog"]), Pace::Run),
        (take(&["walk"]), Pace::Walk),
        (take(&["strafe", "move"]), Pace::Run),
    ]);
    let way = first([
        (take(&["back", "backward", "bwd"]), Way::Backward),
        (take(&["forward", "fwd"]), Way::Forward),
    ]);
    let side = first([
        (take(&["left", "l"]), Way::Left),
        (take(&["right", "r"]), Way::Right),
    ]);
    let (jumps, falls) = (take(&["jump"]), take(&["fall", "air", "airborne"]));
    let action = first([
        (take(&["die", "dying", "death", "dead"]), Role::Die),
        (take(&["land"]), Role::Land),
        (falls || jumps && is_idle, Role::Fall),
        (jumps, Role::Jump),
    ]);
    take(&["loop", "cycle", "armature", "action", "water"]);

    let moves = |stance, pace| Role::Move(stance, pace, side.or(way).unwrap_or(Way::Forward));
    let role = match (action, stance, pace) {
        (Some(action), ..) => action,
        _ if is_treading => Role::Idle(Stance::Swimming),
        (_, stance, None) if is_idle => Role::Idle(stance.unwrap_or(Stance::Standing)),
        (_, Some(Stance::Crouching), None) if way.or(side).is_none() => {
            Role::Idle(Stance::Crouching)
        }
        (_, Some(stance), _) => moves(stance, Pace::Run),
        (_, None, pace) => moves(Stance::Standing, pace?),
    };
    // A diagonal, or a jump of some kind, gives way to the plain one.
    let is_special = way.and(side).is_some() || action.and(pace).is_some();
    Some((role, left.len() + usize::from(is_special)))
}

fn first<T, const N: usize>(choices: [(bool, T); N]) -> Option<T> {
    let chosen = choices.into_iter().find(|choice| choice.0);
    chosen.map(|choice| choice.1)
}

impl Role {
    /// As a designer is told it.
    pub fn describe(self) -> String {
        let doing = match self {
            Self::Idle(Stance::Standing) => "standing",
            Self::Idle(Stance::Crouching) => "crouching",
            Self::Idle(Stance::Climbing) => "hanging on a ladder",
            Self::Idle(Stance::Swimming) => "treading water",
            Self::Move(Stance::Standing, Pace::Walk, _) => "walking",
            Self::Move(Stance::Standing, Pace::Run, _) => "running",
            Self::Move(Stance::Standing, Pace::Sprint, _) => "sprinting",
            Self::Move(Stance::Crouching, ..) => "moving crouched",
            Self::Move(Stance::Climbing, ..) => "climbing",
            Self::Move(Stance::Swimming, ..) => "swimming",
            Self::Jump => "jumping",
            Self::Fall => "falling",
            Self::Land => "landing",
            Self::Die => "dying",
        };
        match self {
            Self::Move(.., Way::Backward) => format!("{doing} backward"),
            Self::Move(.., Way::Left) => format!("{doing} to the left"),
            Self::Move(.., Way::Right) => format!("{doing} to the right"),
            _ => doing.into(),
        }
    }
}
