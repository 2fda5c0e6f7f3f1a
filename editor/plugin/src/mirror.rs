//! The panel that copies the selection to the other team's half of the map.

use fyrox::{
    core::{color::Color, pool::Handle},
    engine::ApplicationLoopController,
    gui::{
        BuildContext, HorizontalAlignment, Thickness, VerticalAlignment,
        brush::Brush,
        button::{Button, ButtonMessage},
        grid::{Column, GridBuilder, Row},
        message::UiMessage,
        numeric::{NumericUpDown, NumericUpDownBuilder, NumericUpDownMessage},
        stack_panel::StackPanelBuilder,
        text::{Text, TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
        window::Window,
    },
};
use fyrox_muster::{
    __internal::{Mirror, MirrorEdit, Symmetry},
    Vec3,
};
use fyroxed_base::{
    Editor, Message,
    command::{CommandContext, CommandTrait},
    plugin::EditorPlugin,
    scene::{GameScene, Selection, commands::GameSceneContext},
    world::selection::GraphSelection,
};

use crate::{chooser::Chooser, gizmos::Pen, panel, survey, words};

const TITLE: &str = "Mirror to the Other Team";
const HINT: &str = "Select what one team has. The copy gets Red for Blue and Blue for Red, and replaces an earlier one.";
const SYMMETRIES: [(Symmetry, &str); 3] = [
    (Symmetry::ReflectX, "Reflection: X to -X"),
    (Symmetry::ReflectZ, "Reflection: Z to -Z"),
    (Symmetry::HalfTurn, "Half turn"),
];
const MARK: Color = Color::opaque(0, 220, 220);
/// How many of the nodes that were left out are named.
const MAX_NAMED: usize = 8;

#[derive(Default)]
pub(crate) struct MirrorPanel {
    window: Handle<Window>,
    symmetry: Chooser,
    centre: [Handle<NumericUpDown<f32>>; 2],
    button: Handle<Button>,
    note: Handle<Text>,
    mirror: Mirror,
}

/// Opens the panel on the mirror that the scene was last given.
pub(crate) fn show_panel(editor: &mut Editor) {
    let open = editor.scenes.current_scene_controller_ref();
    let used = open.downcast_ref::<GameScene>().and_then(|open| {
        let nodes = editor.engine.scenes[open.scene].graph.linear_iter();
        nodes.filter_map(Mirror::of).last()
    });
    let ui = editor.engine.user_interfaces.first_mut();
    let this = editor.plugins.get_mut::<MirrorPanel>();
    this.mirror = used.unwrap_or(this.mirror);
    let chosen = SYMMETRIES
        .iter()
        .position(|it| it.0 == this.mirror.symmetry);
    (this.symmetry).show(ui, &SYMMETRIES.map(|it| it.1.to_owned()), chosen);
    for (field, value) in this.centre.into_iter().zip(this.mirror.centre.to_array()) {
        ui.send_sync(field, NumericUpDownMessage::Value(value));
    }
    let window = this.window;
    editor
        .plugins
        .get::<MirrorPanel>()
        .say(editor, HINT.into(), words::FAINT);
    panel::show_in_corner(
        editor,
        window,
        HorizontalAlignment::Right,
        VerticalAlignment::Bottom,
    );
}

impl MirrorPanel {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let cell = |row, column| {
            let cell = WidgetBuilder::new().on_row(row).on_column(column);
            cell.with_margin(Thickness::uniform(2.0))
        };
        let symmetry = Chooser::new(ctx, cell(0, 1));
        let centre = [1, 2].map(|row| {
            NumericUpDownBuilder::new(cell(row, 1))
                .with_step(0.5)
                .build(ctx)
        });
        let fields = [symmetry.widget, centre[0].to_base(), centre[1].to_base()];
        let mut form = WidgetBuilder::new();
        for (row, label) in ["Symmetry", "Centre X (m)", "Centre Z (m)"]
            .into_iter()
            .enumerate()
        {
            let label = TextBuilder::new(cell(row, 0))
                .with_text(label)
                .with_vertical_text_alignment(VerticalAlignment::Center);
            form = form.with_child(label.build(ctx)).with_child(fields[row]);
        }
        let form = GridBuilder::new(form)
            .add_rows(vec![Row::strict(26.0); fields.len()])
            .add_columns(vec![Column::strict(100.0), Column::stretch()]);
        let button = panel::button(
            ctx,
            "Mirror Selection",
            "Copies the selected nodes, as one step of undo.",
        );
        let note = WidgetBuilder::new().with_margin(Thickness::uniform(3.0));
        let note = words::text(ctx, note, "");
        let content = WidgetBuilder::new()
            .with_margin(Thickness::uniform(3.0))
            .with_child(form.build(ctx))
            .with_child(button)
            .with_child(note);
        let content = StackPanelBuilder::new(content).build(ctx);
        Self {
            window: panel::build(ctx, TITLE, [330.0, 240.0], content),
            symmetry,
            centre,
            button,
            note,
            mirror: Mirror::default(),
        }
    }

    fn say(&self, editor: &Editor, text: String, color: Color) {
        let ui = editor.engine.user_interfaces.first();
        ui.send(self.note, TextMessage::Text(text));
        ui.send(
            self.note,
            WidgetMessage::Foreground(Brush::Solid(color).into()),
        );
    }

    fn mirror_selection(&self, editor: &mut Editor) -> Result<String, String> {
        let entry = editor.scenes.current_scene_entry_ref();
        let open = entry.controller.downcast_ref::<GameScene>();
        let open = open
            .filter(|_| editor.mode.is_edit())
            .ok_or("open a map, and stop playing it")?;
        let selected = entry.selection.as_graph().map_or(&[][..], |it| it.nodes());
        let graph = &mut editor.engine.scenes[open.scene].graph;
        let resources = &editor.engine.resource_manager;
        let edit = (self.mirror).copy(graph, open.scene_content_root, selected, resources);
        let edit = edit.map_err(|error| error.to_string())?;
        let account = account(&edit);
        editor.message_sender.do_command(MirrorNodes {
            other_selection: Selection::new(GraphSelection::from_list(edit.copies.clone())),
            edit,
        });
        Ok(account)
    }

    /// The line that a reflection is about, or the pole that a half turn is.
    fn draw(&self, editor: &mut Editor) {
        let bounds = survey::latest(editor).and_then(|survey| survey.bounds());
        let (least, most) = bounds.unwrap_or((Vec3::splat(-10.0), Vec3::splat(10.0)));
        let open = editor.scenes.current_scene_controller_ref();
        let Some(open) = open.downcast_ref::<GameScene>() else {
            return;
        };
        let mut pen = Pen(
            &mut editor.engine.scenes[open.scene].drawing_context.lines,
            MARK,
        );
        let [x, z] = self.mirror.centre.to_array();
        let ends = match self.mirror.symmetry {
            Symmetry::ReflectX => [least, most].map(|it| it.with_x(x)),
            Symmetry::ReflectZ => [least, most].map(|it| it.with_z(z)),
            Symmetry::HalfTurn => [Vec3::new(x, 0.0, z); 2],
        };
        let top = most.y + 2.0;
        ends.iter()
            .for_each(|end| pen.path([end.with_y(least.y), end.with_y(top)]));
        match self.mirror.symmetry {
            Symmetry::HalfTurn => pen.ring(ends[0].with_y(top), 1.5),
            _ => {
                for metres in 0..=((top - least.y) / 2.0).min(20.0) as u8 {
                    let [from, to] = ends.map(|end| end.with_y(top - 2.0 * f32::from(metres)));
                    pen.dashes(from, to);
                }
            }
        }
    }
}

fn account(edit: &MirrorEdit) -> String {
    let mut text = format!("Mirrored {}", words::counted(edit.copies.len(), "node"));
    if edit.replaced > 0 {
        text += &format!(
            ", in place of {}",
            words::counted(edit.replaced, "older twin")
        );
    }
    let (named, rest) = edit.left_out.split_at(edit.left_out.len().min(MAX_NAMED));
    if !named.is_empty() {
        text += &format!(
            ". Not copied, being in the middle or one of a kind: {}",
            named.join(", ")
        );
    }
    if !rest.is_empty() {
        text += &format!(" and {} more", rest.len());
    }
    text + "."
}

impl EditorPlugin for MirrorPanel {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(&(symmetry, _)) = self
            .symmetry
            .read(message)
            .and_then(|at| SYMMETRIES.get(at))
        {
            self.mirror.symmetry = symmetry;
        }
        for (axis, field) in self.centre.into_iter().enumerate() {
            if let Some(&NumericUpDownMessage::<f32>::Value(value)) = message.data_from(field)
                && value.is_finite()
            {
                self.mirror.centre[axis] = value;
            }
        }
        if let Some(ButtonMessage::Click) = message.data_from(self.button) {
            match self.mirror_selection(editor) {
                Ok(account) => self.say(editor, account, words::GOOD),
                Err(reason) => self.say(editor, words::sentence(&reason), words::BAD),
            }
        }
    }

    // Not sooner, because the editor's update clears the scene's lines.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if editor.engine.user_interfaces.first()[self.window].visibility() {
            self.draw(editor);
        }
    }
}

#[derive(Debug)]
struct MirrorNodes {
    edit: MirrorEdit,
    other_selection: Selection,
}

impl CommandTrait for MirrorNodes {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        TITLE.into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let context = context.get_mut::<GameSceneContext>();
        self.edit.toggle(&mut context.scene.graph);
        std::mem::swap(context.selection, &mut self.other_selection);
        let old_selection = self.other_selection.clone();
        (context.message_sender).send(Message::SelectionChanged { old_selection });
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }

    fn finalize(&mut self, context: &mut dyn CommandContext) {
        (self.edit).finish(&mut context.get_mut::<GameSceneContext>().scene.graph);
    }
}
