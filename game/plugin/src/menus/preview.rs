//! The main menu as a widget of some other interface, such as the editor's.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{BuildContext, UiNode, UserInterface, canvas::CanvasBuilder, widget::WidgetBuilder},
};
use fyrox_muster::{Game, language::Translations, settings::Settings, theme::Theme};
use glam::vec2;

use super::{
    home,
    kit::{Area, Board, Memory, Signal, Ui, UiContext, Viewport},
};

/// Shows what the default main menu looks like in a [`Theme`]. It takes no input.
#[derive(Debug)]
pub struct ThemePreview {
    canvas: Handle<UiNode>,
    board: Handle<Board>,
    memory: Memory,
}

impl ThemePreview {
    /// Builds its widget, which is blank until [`show`](Self::show) is called.
    pub fn build(ctx: &mut BuildContext<'_>) -> Self {
        let board = Board::build(ctx);
        let canvas = CanvasBuilder::new(WidgetBuilder::new().with_child(board));
        Self {
            canvas: canvas.build(ctx).to_base(),
            board,
            memory: Memory::default(),
        }
    }

    /// The widget to place. It fills whatever room its parent gives it.
    pub fn widget(&self) -> Handle<UiNode> {
        self.canvas
    }

    /// Call it each frame: the widget's size may change, and the theme's assets may still be loading.
    pub fn show(
        &mut self,
        ui: &mut UserInterface,
        game: &Game,
        theme: &Theme,
        words: &Translations,
    ) {
        let Ok(size) = ui.try_get(self.canvas).map(|it| it.actual_local_size()) else {
            return;
        };
        let size = vec2(size.x, size.y);
        let viewport = Viewport::new(Area::new(0.0, 0.0, size.x, size.y), Viewport::PAGE, size);
        let context = UiContext {
            engine: ui,
            theme,
            words,
        };
        let mut page = Ui::new(&mut self.memory, viewport, Signal::default(), context);
        home::show(&mut page, game, &Settings::default().name, true);
        let picture = page.finish();
        if let Ok(board) = ui.try_get_mut(self.board) {
            board.show(picture, size);
        }
    }
}
