//! Making a pawn of a rigged model: another pawn's scripts and colliders, with that model for a body.

mod bones;
mod fbx;
mod files;
mod fit;
mod template;

use std::{
    fs,
    path::{Path, PathBuf},
};

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        Scene,
        animation::{AnimationPlayer, AnimationPlayerBuilder},
        base::BaseBuilder,
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
    },
};
use muster_world::NamedField;

use self::{bones::Bones, template::Template};
use crate::{
    presentation::animation::{CharacterAnimator, OneShot, Vocabulary, words},
    scene::content::{Content, LoadError, SaveError, reading::guarded},
};

/// What [`Content::make_pawn`] has made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModelPawn {
    /// Its path inside the data folder.
    pub asset: PathBuf,
    /// A reference to it, for a `GameMode`'s pawn.
    pub prefab: ModelResource,
    /// What became of each clip.
    pub clips: Vec<String>,
    /// What else was done, and what the model lacks.
    pub notes: Vec<String>,
}

/// Why no pawn could be made of a model. The data folder is then as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PawnError {
    /// The model is unusable.
    #[error("{}: {cause}", file.display())]
    #[non_exhaustive]
    Model {
        /// Its file, or one that goes with it.
        file: PathBuf,
        /// What is wrong, and what to do.
        cause: String,
    },
    /// There is no pawn to take the scripts from.
    #[error(
        "a new pawn takes its scripts from the Game Mode's Pawn, which is empty or missing. Choose one there first"
    )]
    NoPawn,
    /// That pawn, or the model, does not load.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// A file cannot be written.
    #[error(transparent)]
    Save(#[from] SaveError),
}

impl PawnError {
    fn model(file: &Path, cause: impl ToString) -> Self {
        Self::Model {
            file: file.into(),
            cause: cause.to_string(),
        }
    }
}

impl Content {
    /// Writes a new prefab that is the pawn `like`, or else the [default](Self::default_game_mode)
    /// one, with a rigged glTF or FBX `model` for its body and a
    /// [`CharacterAnimator`] made of the model's clips. A model from outside the folder is copied
    /// into `models`. No file is replaced.
    pub fn make_pawn(
        &self,
        model: impl AsRef<Path>,
        like: Option<&ModelResource>,
    ) -> Result<ModelPawn, PawnError> {
        let (model, usual) = (model.as_ref(), || self.default_game_mode());
        let like = match like {
            Some(like) => like.clone(),
            None => (*usual()?.pawn).clone().ok_or(PawnError::NoPawn)?,
        };
        let like = self.file_of(like.resource_uuid());
        let scene = self.read_scene(&like.ok_or(PawnError::NoPawn)?)?;

        let stem = model.file_stem().unwrap_or_default().to_string_lossy();
        let stem = stem.to_lowercase().replace(' ', "_");
        let places = |name: &str| [format!("prefabs/{name}.rgs"), format!("models/{name}")];
        let names = (2..).map(|number| format!("{stem}_{number}"));
        let mut names = [stem.clone()].into_iter().chain(names);
        let is_inside = self.inside(model).is_some();
        let is_free = |name: &String| {
            let [prefab, copies] = places(name).map(|it| self.folder().join(it).exists());
            !prefab && (is_inside || !copies)
        };
        let name = names.find(is_free).unwrap_or_default();
        let [asset, copies] = places(&name).map(PathBuf::from);

        let made = guarded(model, || self.dress(scene, model, &name, &copies, asset));
        let made = made.unwrap_or_else(|error| Err(error.into()));
        if made.is_err() && !is_inside {
            _ = fs::remove_dir_all(self.folder().join(copies));
        }
        made
    }

    fn dress(
        &self,
        mut scene: Scene,
        file: &Path,
        name: &str,
        copies: &Path,
        asset: PathBuf,
    ) -> Result<ModelPawn, PawnError> {
        let mut notes = Vec::new();
        let source = files::Source::read(file, &mut notes)?;
        let resource = self.load_prefab(source.bring_into(self, copies)?)?;
        let template = Template::strip(&mut scene.graph, self.game());
        let instance = resource.instantiate(&mut scene);
        let graph = &mut scene.graph;
        let model = PivotBuilder::new(BaseBuilder::new().with_name("Model")).build_node();
        let model = graph.add_node(model);
        graph.link_nodes(instance, model);
        let player = player_in(graph, instance);
        source.add_takes(graph, instance, player, &mut notes);

        let bones = Bones::find(graph, instance);
        graph.link_nodes(model, template.root);
        if template.root != graph.get_root() {
            graph[template.root].set_name(name);
        }

        let mut animator = CharacterAnimator::default();
        (*animator.model, *animator.shown_to) = (model, template.shown_to);
        bones.assign(graph, &mut animator, &mut notes);
        let names = Vocabulary {
            fields: NamedField::of_parts(&template.parts),
            events: &self.game().actor_events,
        };
        let rows = template.one_shots.iter().cloned().chain(self.one_shots());
        let rows = rows.chain(named_after_their_triggers(graph, player));
        let rows = rows.filter(|row| names.can_trigger(&row.when));
        *animator.one_shots = Vec::from_iter(rows.map(|row| OneShot {
            bone: bones.waist(),
            ..OneShot::new(row.when, row.clip)
        }));
        let clips = animator.make_state_machine(graph, player, &template.motor);
        tag_team_meshes(graph, instance, &mut notes);
        let gaits = (*animator.gaits).clone();
        template.put_on(graph, animator);
        let fitted = fit::fit(&mut scene, model, &bones, template.span, &mut notes);
        let cause = "it has no mesh to show. Export one with a material";
        fitted.ok_or_else(|| PawnError::model(file, cause))?;
        fit::note_travel(&mut scene.graph, player, &gaits, &bones, &mut notes);
        template.hand_over(&mut scene, bones.hand, model, &mut notes);
        Ok(ModelPawn {
            prefab: self.save_scene(&asset, &mut scene)?,
            asset,
            clips,
            notes,
        })
    }

    /// Those of every prefab: they say what this game calls its clips, and when it plays them.
    fn one_shots(&self) -> Vec<OneShot> {
        let prefabs = self.prefab_files().into_iter();
        let prefabs = prefabs.filter_map(|file| self.load_prefab(self.inside(&file)?).ok());
        let rows = prefabs.flat_map(|it| template::one_shots_in(&it.data_ref().get_scene().graph));
        rows.collect()
    }
}

/// The model's Animation Player, or a new one.
fn player_in(graph: &mut Graph, instance: Handle<Node>) -> Handle<Node> {
    let is_player = &mut |node: &Node| node.cast::<AnimationPlayer>().is_some();
    let found = graph.find(instance, is_player).map(|(player, _)| player);
    let player = found.unwrap_or_else(|| {
        let player =
            AnimationPlayerBuilder::new(BaseBuilder::new().with_name("Clips")).build(graph);
        graph.link_nodes(player, instance);
        player
    });
    if let Some(player) = graph[player].cast_mut::<AnimationPlayer>() {
        player.set_auto_apply(false);
    }
    player
}

/// A row for each clip, in case its name is that of a value or an event.
fn named_after_their_triggers(graph: &Graph, player: Handle<Node>) -> Vec<OneShot> {
    let clips = graph[player].cast::<AnimationPlayer>().into_iter();
    let clips = clips.flat_map(|player| player.animations().iter());
    Vec::from_iter(clips.map(|clip| OneShot::new(words(clip.name()).join(" "), clip.name())))
}

fn tag_team_meshes(graph: &mut Graph, instance: Handle<Node>, notes: &mut Vec<String>) {
    let is_team = |node: &Node| node.is_mesh() && words(node.name()).contains(&"team".into());
    let meshes = graph
        .traverse_iter(instance)
        .filter(|(_, node)| is_team(node));
    let meshes = Vec::from_iter(meshes.map(|(mesh, _)| mesh));
    for &mesh in &meshes {
        graph[mesh].set_tag("team".into());
    }
    let names = Vec::from_iter(meshes.iter().map(|&mesh| graph[mesh].name()));
    notes.push(match &names[..] {
        [] => "Nothing takes its player's colour. Put `team` in a mesh's name, or set its Tag to that.".into(),
        names => format!("In its player's colour: {}.", names.join(", ")),
    });
}
