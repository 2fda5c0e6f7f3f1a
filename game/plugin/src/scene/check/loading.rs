//! The findings about what keeps a map or a prefab from loading.

use std::path::Path;

use muster_rules::game_type::GameType;
use muster_world::MapError;

use super::{Finding, FindingCode, game_types::faults_of};
use crate::scene::content::{Content, LoadError, LoadFault};

/// `error` as findings. `map` is the map that was being loaded, if one was.
pub(super) fn findings_of(
    content: &Content,
    error: &LoadError,
    map: Option<&Path>,
) -> Vec<Finding> {
    if GameType::is_file_name(&error.file)
        && let Err(error) = GameType::load(&error.file, content.game().rule_schema())
    {
        return faults_of(&error);
    }
    let is_in_map = map == Some(&error.file);
    let code = match &error.fault {
        LoadFault::Map(MapError::NoGameMode(_)) => FindingCode::NoGameMode,
        LoadFault::Map(MapError::ManyGameModes(..)) => FindingCode::ManyGameModes,
        LoadFault::Mode(_) => FindingCode::UnknownMode,
        LoadFault::Setting { .. } | LoadFault::Rules(_) => FindingCode::BadGameMode,
        LoadFault::Animation(_) => FindingCode::BadAnimation,
        LoadFault::Joint(_) => FindingCode::BadJoint,
        LoadFault::Script(_) => FindingCode::BrokenScript,
        LoadFault::Map(MapError::BadBody(..))
        | LoadFault::Shape(_)
        | LoadFault::NotDynamic
        | LoadFault::NoGeometry
        | LoadFault::Physics(_)
        | LoadFault::NoVolume(_)
        | LoadFault::NoSensor => FindingCode::BadCollider,
        LoadFault::Device(_) | LoadFault::Map(MapError::BadDevice(..)) => FindingCode::BadDevice,
        LoadFault::Objective(_)
        | LoadFault::SpawnedObjective
        | LoadFault::Map(MapError::BadObjective(..)) => FindingCode::BadObjective,
        LoadFault::Missing { .. } => FindingCode::BrokenAsset,
        _ if is_in_map => FindingCode::BrokenScene,
        _ => FindingCode::BrokenAsset,
    };
    let mut finding = Finding::error(code, &error.file, error.node.as_deref(), &error.fault);
    finding.handle = Some(error.handle).filter(|node| is_in_map && node.is_some());
    match code {
        FindingCode::BadAnimation | FindingCode::BadJoint => vec![finding.only_warning()],
        _ => vec![finding],
    }
}
