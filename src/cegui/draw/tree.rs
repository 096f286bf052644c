//! The widget that is drawn, and the child widgets that its look creates.

use super::Skin;
use super::renderer::Renderer;
use crate::base::FileError;
use crate::base::language::tr;
use crate::cegui::bounds::Bounds;
use crate::cegui::element::Location;
use crate::cegui::falagard::{Child, Look};
use crate::cegui::library::WidgetType;
use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell, RefCell};

pub const ROOT: usize = 0;
/// Real looks stay far below these, so they only stop circular ones.
const MOST_WIDGETS: usize = 2_000;
const MOST_DEPTH: usize = 32;
const MOST_STEPS: usize = 200_000;

/// Widgets are named by their places in `widgets`.
pub struct Tree<'a> {
    pub skin: Skin<'a>,
    pub widgets: Vec<Widget<'a>>,
    warnings: RefCell<Vec<FileError>>,
    /// A reference that leads back to itself.
    circle: OnceCell<FileError>,
    depth: Cell<usize>,
    steps: Cell<usize>,
}

pub struct Widget<'a> {
    /// How its parent's look defines it.
    pub definition: Option<&'a Child>,
    /// The base type, such as `FrameWindow`.
    pub class: &'a str,
    pub renderer: Renderer,
    /// Its look, and then those that this inherits from.
    pub looks: Vec<&'a Look>,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub properties: FxHashMap<&'a str, &'a str>,
    /// As it was asked for, relative to the parent and before alignment.
    pub area: Bounds,
    /// After the least and the largest size are applied.
    pub size: [f32; 2],
}

impl<'a> Widget<'a> {
    /// What its look has, or else the nearest base look.
    pub fn find<T>(&self, find: impl Fn(&'a Look) -> Option<T>) -> Option<T> {
        self.looks.iter().copied().find_map(find)
    }

    /// The items of all its looks, from the base on, without those that a derived look overrides.
    fn inherited<T>(&self, items: fn(&'a Look) -> &'a Vec<T>, name: fn(&T) -> &str) -> Vec<&'a T> {
        let mut all = Vec::<&T>::new();
        for look in self.looks.iter().rev() {
            all.retain(|old| items(look).iter().all(|new| name(new) != name(old)));
            all.extend(items(look));
        }
        all
    }
}

impl<'a> Tree<'a> {
    pub fn build(skin: Skin<'a>, root: &'a WidgetType) -> Result<Self, FileError> {
        let (warnings, circle, depth, steps) = Default::default();
        let mut tree = Self { skin, widgets: Vec::new(), warnings, circle, depth, steps };
        tree.create(Some(root), None, &root.location)?;
        Ok(tree)
    }

    /// A child with no mapped type is a plain window, which may have a look of its own.
    fn create(
        &mut self,
        mapped: Option<&'a WidgetType>,
        parent: Option<(usize, &'a Child)>,
        location: &Location,
    ) -> Result<(), FileError> {
        let (id, (parent, definition)) = (self.widgets.len(), parent.unzip());
        let look =
            definition.and_then(|it| it.look.as_deref()).or(mapped.map(|it| it.look.as_str()));
        let renderer_name = definition
            .and_then(|it| it.renderer.as_deref())
            .or(mapped.map(|it| it.renderer.as_str()));
        let class = mapped.map(|it| &it.target).or(definition.map(|it| &it.widget_type));
        if id >= MOST_WIDGETS || parent.is_some_and(|it| self.lineage(it).count() > MOST_DEPTH) {
            return Err(
                location.error(tr!("the look {} is a child of itself", look.unwrap_or_default()))
            );
        }
        let renderer =
            renderer_name.map_or(Some(Renderer::Default), Renderer::named).unwrap_or_else(|| {
                let name = renderer_name.unwrap_or_default();
                self.warn(location.error(tr!(
                    "the renderer {name} is unknown, so the Enabled state is shown",
                    name
                )));
                Renderer::Unknown
            });
        self.widgets.push(Widget {
            definition,
            class: class.and_then(|it| it.rsplit('/').next()).unwrap_or_default(),
            renderer,
            looks: look
                .map_or(Ok(Vec::new()), |it| self.skin.library.look_and_bases(it, location))?,
            parent,
            children: Vec::new(),
            properties: FxHashMap::default(),
            area: Bounds::default(),
            size: [0.0; 2],
        });
        if let Some(parent) = parent {
            self.widgets[parent].children.push(id);
        }
        for child in self.widgets[id].inherited(|look| &look.children, |it| &it.name) {
            let mapped = self.skin.library.widget_type(&child.widget_type);
            if mapped.is_none()
                && child.widget_type.split_once('/').is_some_and(|(it, _)| it != "CEGUI")
            {
                self.warn(
                    child.location.error(tr!("no scheme maps the type {}", child.widget_type)),
                );
            }
            self.create(mapped, Some((id, child)), &child.location)?;
        }
        let links = self.widgets[id].inherited(|look| &look.links, |it| &it.initial.name);
        let own = self.widgets[id].inherited(|look| &look.properties, |it| &it.name);
        let from_parent = definition.into_iter().flat_map(|it| &it.properties);
        for property in links.into_iter().map(|link| &link.initial).chain(own).chain(from_parent) {
            self.set(id, &property.name, &property.value);
        }
        Ok(())
    }

    /// The widget, its parent, and so on.
    pub fn lineage(&self, id: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(id), |&id| self.widgets[id].parent)
    }

    /// The widget that a look means by a child's name or path, or by `__parent__`.
    pub fn relative(&self, id: usize, path: &str) -> Option<usize> {
        path.split('/').try_fold(id, |id, name| {
            let widget = &self.widgets[id];
            let is_named =
                |child: &usize| self.widgets[*child].definition.is_some_and(|it| it.name == name);
            if name == "__parent__" {
                widget.parent
            } else {
                widget.children.iter().copied().find(is_named)
            }
        })
    }

    pub fn warn(&self, warning: FileError) {
        let mut warnings = self.warnings.borrow_mut();
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// Follows the reference called `name` at `location`, unless that has become a circle.
    pub fn follow<T>(
        &self,
        name: &str,
        location: &Location,
        work: impl FnOnce() -> T,
    ) -> Result<T, FileError> {
        let depth = self.depth.get();
        self.steps.set(self.steps.get() + 1);
        if depth > MOST_DEPTH || self.steps.get() > MOST_STEPS || self.circle.get().is_some() {
            return Err(self
                .circle
                .get_or_init(|| location.error(tr!("{name} refers to itself", name)))
                .clone());
        }
        self.depth.set(depth + 1);
        let result = work();
        self.depth.set(depth);
        Ok(result)
    }

    pub fn into_warnings(self) -> Result<Vec<FileError>, FileError> {
        self.circle.into_inner().map_or(Ok(self.warnings.into_inner()), Err)
    }
}
