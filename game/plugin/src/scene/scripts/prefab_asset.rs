//! A field that names a prefab, for scripts that are actors.

use std::any::TypeId;

use fyrox::{
    asset::untyped::UntypedResource,
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    gui::{
        inspector::{
            FieldAction, InspectorError, PropertyChanged,
            editors::{
                PropertyEditorBuildContext, PropertyEditorDefinition,
                PropertyEditorDefinitionContainer, PropertyEditorInstance,
                PropertyEditorMessageContext, PropertyEditorTranslationContext,
            },
        },
        message::UiMessage,
    },
    resource::model::{Model, ModelResource},
};
use muster_world::PrefabRef;

/// A prefab that a designer picks in the Inspector, for an actor to spawn: `self.grenade.prefab()`.
///
/// Unlike an `Option<ModelResource>`, it does not panic when the asset turns out to be of another type.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "91d6e3a7-4b05-4f8c-a2e9-6c7b0d58f314")]
#[visit(optional)]
pub struct PrefabAsset {
    resource: Option<UntypedResource>,
}

impl PrefabAsset {
    /// What to spawn. Spawning that of an empty field is an error that says so.
    pub fn prefab(&self) -> PrefabRef<'static> {
        let uuid = self.resource.as_ref().map(UntypedResource::resource_uuid);
        PrefabRef::Asset(uuid.unwrap_or_default())
    }

    /// The resource, to instantiate something that is only for show; `None` for an empty field.
    pub fn model(&self) -> Option<ModelResource> {
        // The conversion panics on any other type, which a mixed-up `.meta` file can bring.
        let fits = |resource: &UntypedResource| {
            resource
                .type_uuid()
                .is_none_or(|kind| kind == <Model as TypeUuidProvider>::type_uuid())
        };
        self.resource.clone().filter(fits).map(ModelResource::from)
    }

    pub(crate) fn untyped(&self) -> Option<UntypedResource> {
        self.resource.clone()
    }
}

impl From<Option<ModelResource>> for PrefabAsset {
    fn from(model: Option<ModelResource>) -> Self {
        Self {
            resource: model.map(ModelResource::into_untyped),
        }
    }
}

impl From<ModelResource> for PrefabAsset {
    fn from(model: ModelResource) -> Self {
        Some(model).into()
    }
}

/// Shows a [`PrefabAsset`] with the editor's own picker of models.
#[derive(Debug)]
pub(super) struct PrefabAssetEditor;

fn with_picker<T>(
    editors: &PropertyEditorDefinitionContainer,
    work: impl FnOnce(&dyn PropertyEditorDefinition) -> Result<T, InspectorError>,
) -> Result<T, InspectorError> {
    match editors
        .definitions()
        .get(&TypeId::of::<Option<ModelResource>>())
    {
        Some(picker) => work(&*picker.property_editor),
        None => Err(InspectorError::Custom(
            "there is no picker of models".into(),
        )),
    }
}

impl PropertyEditorDefinition for PrefabAssetEditor {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<PrefabAsset>()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let value = &ctx.property_info.cast_value::<PrefabAsset>()?.model();
        let property_info = &FieldRef {
            metadata: ctx.property_info.metadata,
            value,
        };
        with_picker(&ctx.definition_container.clone(), |picker| {
            picker.create_instance(PropertyEditorBuildContext {
                property_info,
                ..ctx
            })
        })
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        let value = &ctx.property_info.cast_value::<PrefabAsset>()?.model();
        let property_info = &FieldRef {
            metadata: ctx.property_info.metadata,
            value,
        };
        with_picker(&ctx.definition_container.clone(), |picker| {
            picker.create_message(PropertyEditorMessageContext {
                property_info,
                ..ctx
            })
        })
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        let change = with_picker(&ctx.definition_container.clone(), |picker| {
            Ok(picker.translate_message(ctx))
        });
        let PropertyChanged {
            name,
            action: FieldAction::ObjectAction(value),
        } = change.ok()??
        else {
            return None;
        };
        let model = value
            .into_box_reflect()
            .take::<Option<ModelResource>>()
            .ok()?;
        Some(PropertyChanged {
            name,
            action: FieldAction::object(PrefabAsset::from(model)),
        })
    }
}
