//! Placing child widgets, and finding which are visible and where they are clipped.

use super::renderer::Renderer;
use super::tree::{ROOT, Tree};
use crate::cegui::bounds::Bounds;
use crate::cegui::falagard::Formatting;
use crate::cegui::falagard::values::UDim;
use crate::cegui::sprite::DISPLAY;

/// A child's area may depend on a later child's, so CEGUI too settles only after several passes.
const PASSES: usize = 3;

/// A visible widget, in pixels from the top left corner of the root.
pub struct Placed {
    pub id: usize,
    pub bounds: Bounds,
    pub clip: Bounds,
}

impl Tree<'_> {
    pub fn lay_out(&mut self, size: [f32; 2]) {
        self.set_area(ROOT, Bounds::at([0.0; 2], size));
        // A parent comes before its children.
        for id in 0..self.widgets.len() {
            self.tell_tab_position(id);
            let children = self.widgets[id].children.clone();
            for &child in children.iter().cycle().take(PASSES * children.len()) {
                let Some(definition) = self.widgets[child].definition else { continue };
                match self.area(id, &definition.area, self.whole(id)) {
                    Ok(area) => self.set_area(child, area),
                    Err(fault) => self.warn(fault),
                }
            }
            self.place_thumb(id);
        }
    }

    /// A tab control tells its two panes on which side the tabs are.
    fn tell_tab_position(&mut self, id: usize) {
        let at_top = usize::from(self.get(id, "TabPanePosition") != Some("Bottom"));
        for name in ["__auto_TabPane__", "__auto_TabPane__Buttons"] {
            let Some(pane) = self.relative(id, name) else { continue };
            self.set(pane, "EnableTop", ["1", "0"][at_top]);
            self.set(pane, "EnableBottom", ["0", "1"][at_top]);
        }
    }

    fn set_area(&mut self, id: usize, area: Bounds) {
        let limit = |names: [&str; 2]| {
            let limit: [UDim; 2] =
                UDim::read(names.iter().find_map(|name| self.get(id, name)).unwrap_or_default());
            [0, 1].map(|axis| limit[axis].of(DISPLAY[axis]))
        };
        let (least, most) =
            (limit(["MinSize", "UnifiedMinSize"]), limit(["MaxSize", "UnifiedMaxSize"]));
        let size = [0, 1].map(|axis| {
            let length = area.size()[axis].round().max(least[axis]);
            if most[axis] > 0.0 { length.min(most[axis]) } else { length }
        });
        (self.widgets[id].area, self.widgets[id].size) = (area, size);
    }

    /// Moves a scrollbar's or a slider's thumb along its track.
    fn place_thumb(&mut self, id: usize) {
        let share_of = |value: f32, range: f32| {
            if range > 0.0 { (value / range).clamp(0.0, 1.0) } else { 0.0 }
        };
        let (is_vertical, share) = match self.widgets[id].renderer {
            Renderer::Scrollbar => {
                let range = self.number(id, "DocumentSize") - self.number(id, "PageSize");
                (
                    self.is_set(id, "VerticalScrollbar"),
                    share_of(self.number(id, "ScrollPosition"), range),
                )
            }
            Renderer::Slider => {
                let is_vertical = self.is_set(id, "VerticalSlider");
                let share =
                    share_of(self.number(id, "CurrentValue"), self.number(id, "MaximumValue"));
                let starts_at_end = is_vertical != self.is_set(id, "ReversedDirection");
                (is_vertical, if starts_at_end { 1.0 - share } else { share })
            }
            _ => return,
        };
        let Some((thumb, track)) =
            self.relative(id, "__auto_thumb__").zip(self.named_area(id, "ThumbTrackArea"))
        else {
            return;
        };
        let (thumb, axis, mut corner) =
            (&mut self.widgets[thumb], usize::from(is_vertical), track.min);
        corner[axis] += share * (track.size()[axis] - thumb.size[axis]);
        thumb.area = Bounds::at(corner, thumb.area.size());
    }

    /// The visible widgets, in the order in which they are painted.
    pub fn visible(&self) -> Vec<Placed> {
        let mut placed = Vec::new();
        let bounds = self.whole(ROOT);
        self.add_visible(Placed { id: ROOT, bounds, clip: bounds }, &mut placed);
        placed
    }

    fn add_visible(&self, widget: Placed, all: &mut Vec<Placed>) {
        let Placed { id, bounds: outer, clip: outer_clip } = widget;
        all.push(widget);
        let inner = self.client_area(id).moved(outer.min);
        let mut children = Vec::from_iter(
            self.widgets[id].children.iter().copied().filter(|&it| self.is_shown(id, it)),
        );
        children.sort_by_key(|&child| self.is_set(child, "AlwaysOnTop"));
        for child in children {
            let room = if self.is_set(child, "NonClient") { outer } else { inner };
            let bounds = self.bounds_in(child, room);
            let clip = match self.is_set(child, "ClippedByParent") {
                true => bounds.intersection(room).intersection(outer_clip),
                false => bounds,
            };
            self.add_visible(Placed { id: child, bounds, clip: clip.rounded() }, all);
        }
    }

    fn bounds_in(&self, id: usize, room: Bounds) -> Bounds {
        let widget = &self.widgets[id];
        let corner = [0, 1].map(|axis| {
            let set = self
                .get(id, ["HorizontalAlignment", "VerticalAlignment"][axis])
                .map(Formatting::read);
            let alignment = set.or(widget.definition.map(|it| it.alignment[axis]));
            let spare = room.size()[axis] - widget.size[axis];
            (room.min[axis]
                + widget.area.min[axis].round()
                + alignment.map_or(0.0, Formatting::share) * spare)
                .round()
        });
        Bounds::at(corner, widget.size)
    }

    /// Where children lie, unless they are `NonClient`.
    fn client_area(&self, id: usize) -> Bounds {
        let name = match self.widgets[id].renderer {
            Renderer::FrameWindow => &format!("Client{}", self.title_and_frame(id)),
            _ => "inner_rect",
        };
        self.named_area(id, name).unwrap_or(self.whole(id))
    }

    /// The end of the names of a frame window's states and client areas.
    pub fn title_and_frame(&self, id: usize) -> &'static str {
        match (self.is_set(id, "TitlebarEnabled"), self.is_set(id, "FrameEnabled")) {
            (true, true) => "WithTitleWithFrame",
            (true, false) => "WithTitleNoFrame",
            (false, true) => "NoTitleWithFrame",
            (false, false) => "NoTitleNoFrame",
        }
    }

    /// Widgets hide their scrollbars and drop-down lists until they have content for them.
    fn is_shown(&self, parent: usize, child: usize) -> bool {
        let manages_scrollbars = self.widgets[parent].renderer.has_scrollbars();
        match self.widgets[child].definition.map_or("", |it| &it.name) {
            "__auto_vscrollbar__" if manages_scrollbars => {
                self.is_set(parent, "ForceVertScrollbar")
            }
            "__auto_hscrollbar__" if manages_scrollbars => {
                self.is_set(parent, "ForceHorzScrollbar")
            }
            "__auto_TabPane__ScrollLeft" | "__auto_TabPane__ScrollRight" => false,
            _ => self.widgets[child].class != "ComboDropList" && self.is_set(child, "Visible"),
        }
    }
}
