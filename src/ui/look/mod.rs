//! Colours, icons, small controls and words, which know nothing of what the window is doing.

pub mod icons;
pub mod repaint;
pub mod theme;
pub mod thumbnails;
pub mod widgets;
pub mod words;
