//! How menu widgets look, in a game and in the editor alike.

use fyrox::{
    core::pool::Handle,
    gui::{UiNode, UserInterface},
};
use fyrox_muster::{
    Team,
    widgets::{MenuFace, PanelFill},
};
use glam::Vec2;

use super::layout::{Address, Kind, Placed};
use crate::menus::{
    Order,
    chrome::backdrop,
    kit::{Area, Board, Ink, Look, Picture, Style, Ui},
};

/// The room round a control for the frame that shows the focus, which the engine would clip.
const RIM: f32 = 4.0;
const ROW: f32 = 36.0;

/// One row of a list.
#[derive(Default)]
pub(super) struct Row {
    pub name: String,
    /// Small words on the right.
    pub note: String,
    pub team: Option<(Team, [u8; 3])>,
    pub is_chosen: bool,
    /// What picking it asks for.
    pub order: Option<Order>,
}

/// Draws the panels, and has `show` draw each other widget in its area. Gives each one's picture.
pub(super) fn each(
    ui: &mut Ui<'_>,
    widgets: &[Placed],
    mut show: impl FnMut(&mut Ui<'_>, &Placed, Area),
) -> Vec<(Address, Picture)> {
    let (scale, origin) = (ui.scale, ui.in_pixels(Area::default()).min());
    let picture = |widget: &Placed| {
        // The backdrop fills the view, which is in the page's units.
        if !matches!(widget.kind, Kind::Panel(_)) {
            ui.scale = widget.scale;
        }
        let (corner, Area { w, h, .. }) =
            ((widget.pixels.min() - origin) / ui.scale, widget.pixels);
        let area = Area::new(corner.x, corner.y, w / ui.scale, h / ui.scale);
        match widget.kind {
            Kind::Panel(PanelFill::Backdrop) => backdrop(ui),
            Kind::Panel(PanelFill::Plate) => _ = ui.panel(area.inset(2.0, 2.0), ""),
            Kind::Panel(PanelFill::Veil) => ui.dim(170),
            Kind::Panel(PanelFill::Clear) => {}
            Kind::Text { .. } => show(ui, widget, area),
            _ => show(ui, widget, area.inset(RIM, RIM)),
        }
        ui.scale = scale;
        (widget.address, ui.take_picture())
    };
    widgets.iter().map(picture).collect()
}

/// Whether it has just been pressed. It has no `look` while it cannot be used.
pub(super) fn button(
    ui: &mut Ui<'_>,
    widget: &Placed,
    area: Area,
    label: &str,
    look: Option<Look>,
) -> bool {
    let Some(look) = look else {
        ui.plate(area, 4.0, ui.mix(Ink::Panel, Ink::Row, 0.5));
        let style = Style::bold((area.h * 0.42).clamp(13.0, 19.0).round());
        ui.text(
            label,
            area.inset(6.0, 0.0),
            style.color(Ink::Faint).centred(),
        );
        return false;
    };
    if look == Look::Primary {
        ui.prefer(widget.id(0));
    }
    ui.button(widget.id(0), area, label, look)
}

/// In the middle of the area's height, and over a bar if it has `progress`.
pub(super) fn text(
    ui: &mut Ui<'_>,
    mut area: Area,
    text: &str,
    style: Style,
    progress: Option<f32>,
) {
    if let Some(share) = progress {
        let track = area.cut_bottom(6.0, 2.0);
        ui.plate(track, 3.0, Ink::Field);
        ui.plate(
            Area {
                w: track.w * share,
                ..track
            },
            3.0,
            Ink::Accent,
        );
    }
    let lines = ui.wrap(text, area.w, style).len();
    match lines.min((area.h / style.line_height()) as usize) {
        0 | 1 => _ = ui.text(text, area, style),
        lines => {
            let mut middle = area.centred(area.w, lines as f32 * style.line_height());
            ui.paragraph(text, &mut middle, style, lines);
        }
    }
}

/// Gives the order of the row that has just been picked. With no rows, it says `otherwise`.
pub(super) fn list(
    ui: &mut Ui<'_>,
    widget: &Placed,
    mut area: Area,
    rows: &[Row],
    otherwise: &str,
) -> Option<Order> {
    if rows.is_empty() {
        text(
            ui,
            area,
            otherwise,
            Style::BODY.color(Ink::Muted).centred(),
            None,
        );
    }
    // For the scroll bar.
    area.cut_right(6.0, 0.0);
    let (chosen, mut picked) = (rows.iter().position(|row| row.is_chosen), None);
    for (at, area) in ui.list(widget.id(0), area, (rows.len(), ROW), chosen) {
        let row = &rows[at];
        let look = if row.is_chosen {
            Look::Chosen
        } else {
            Look::Row
        };
        if ui.tile(widget.id(at), area, look).is_used {
            picked = row.order.clone();
        }
        let mut inside = area.inset(10.0, 0.0);
        if let Some((team, color)) = row.team {
            ui.emblem(
                team,
                inside.cut_left(12.0, 8.0).middle(),
                11.0,
                Ink::rgb(color),
            );
        }
        let width = ui.width_of(&row.note, Style::NOTE).min(0.65 * inside.w);
        ui.text(&row.note, inside.cut_right(width, 8.0), Style::NOTE);
        ui.text(&row.name, inside, Style::bold(16.0).color(look.ink()));
    }
    picked
}

/// Who, and what, from the bottom up. A name has a line and a colour of its own, so that no message
/// can pass for someone else's.
pub(super) fn chat(ui: &mut Ui<'_>, mut area: Area, messages: &[(String, String)]) {
    let style = Style::plain(15.0);
    for (name, text) in messages.iter().rev() {
        let room = ((area.h - 17.0) / style.line_height()) as usize;
        let lines = ui.wrap(text, area.w, style).len().min(room);
        if lines == 0 {
            break;
        }
        let mut message = area.cut_bottom(17.0 + lines as f32 * style.line_height(), 6.0);
        ui.text(
            name,
            message.cut_top(17.0, 0.0),
            Style::bold(13.0).color(Ink::Accent),
        );
        ui.paragraph(text, &mut message, style, lines);
    }
}

/// Has a widget show `picture`. It is drawn again only if that is a new one.
pub(super) fn paint(ui: &mut UserInterface, widget: Handle<UiNode>, picture: Picture) {
    let Ok(node) = ui.try_get_node_mut(widget) else {
        return;
    };
    if board_of(node).is_some_and(|board| *board.picture() == picture) {
        return;
    }
    node.invalidate_visual();
    let Some(face) = MenuFace::of_mut(node) else {
        return;
    };
    face.texts = picture.texts().map(|(text, ..)| text.into()).collect();
    let drawing = face
        .drawing
        .get_or_insert_with(|| UiNode::new(Board::default()));
    if let Some(board) = drawing.cast_mut::<Board>() {
        board.show(picture, Vec2::ZERO);
    }
}

/// What draws `node`, if it is a menu widget.
pub(in crate::menus) fn board_of(node: &UiNode) -> Option<&Board> {
    MenuFace::of(node)?.drawing.as_ref()?.cast()
}
