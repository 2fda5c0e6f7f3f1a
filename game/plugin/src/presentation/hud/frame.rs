//! What a HUD is told each frame.

use glam::{Vec2, Vec3};
use muster_world::{Event, Eye, KillCam, Now, Phase, Phrase, PlayerIndex, Team, World};

use crate::presentation::{
    controls::InputMode,
    language::{Translations, pieces},
};

/// The match as one player sees it in one frame.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct HudFrame<'a> {
    /// The match.
    pub world: &'a World,
    /// Whose HUD it is.
    pub me: PlayerIndex,
    /// The tick that this player acts on, which on a client is ahead of the one that is shown.
    pub now: Now,
    /// What has happened since the last frame.
    pub events: &'a [Event],
    /// Seconds since the last frame.
    pub dt: f32,
    /// The other player whom the camera follows.
    pub watching: Option<PlayerIndex>,
    /// The kill cam that the view shows in place of the match.
    pub kill_cam: Option<&'a KillCam>,
    /// Whether the player is asking for the scoreboard.
    pub shows_scoreboard: bool,
    /// Where the player's input goes.
    pub input_mode: InputMode,
    /// What the banner says to a player who has lost, unless a translation has `losing-text`.
    pub losing_text: &'a str,
    /// The name of the key or the gamepad's button that is Use for this player.
    pub use_button: &'a str,
    /// The player's language.
    pub translations: &'a Translations,
    /// Where the camera is.
    pub eye: Eye,
    /// Where a point of the world is in the view, from 0 to 1 from the top left; `None` behind the camera.
    pub project: &'a dyn Fn(Vec3) -> Option<Vec2>,
}

impl<'a> HudFrame<'a> {
    /// A frame that takes no time and in which nothing happens, seen by a camera that shows nothing.
    pub fn new(world: &'a World, me: PlayerIndex) -> Self {
        Self {
            world,
            me,
            now: world.now(),
            events: &[],
            dt: 0.0,
            watching: None,
            kill_cam: None,
            shows_scoreboard: false,
            input_mode: InputMode::Game,
            losing_text: "You Lose",
            use_button: "E",
            translations: Translations::english(),
            eye: Eye {
                position: Vec3::ZERO,
                direction: Vec3::Z,
            },
            project: &|_| None,
        }
    }

    pub(super) fn team_name(&self, team: Team) -> String {
        let name = self.world.rules().team_name(team);
        self.translations.name("team", name)
    }

    pub(super) fn objective_name(&self, name: &str) -> String {
        self.translations.name("objective", name)
    }

    /// A text of logic in the player's language. Its blanks are filled last, so a name is never read as one.
    pub(super) fn phrase(&self, phrase: &Phrase) -> String {
        let template = phrase.template();
        let blanks = pieces(template).filter_map(|(piece, name)| Some((name?, piece.into())));
        let (key, blanks) = (format!("logic-{template}"), Vec::from_iter(blanks));
        phrase.fill(&self.translations.format_or(&key, template, &blanks))
    }

    pub(super) fn is_over(&self) -> bool {
        self.world.game_state().phase() == Phase::Over
    }

    /// Whether what is drawn over places of the world would be in the way, or in the wrong places.
    pub(super) fn hides_world(&self) -> bool {
        self.shows_table() || self.kill_cam.is_some()
    }

    /// Whether the scoreboard or the results take the middle of the view.
    pub(super) fn shows_table(&self) -> bool {
        self.shows_scoreboard || self.is_over()
    }
}

impl std::fmt::Debug for HudFrame<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut frame = f.debug_struct("HudFrame");
        frame.field("me", &self.me).field("now", &self.now);
        frame.finish_non_exhaustive()
    }
}
