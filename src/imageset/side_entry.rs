use serde::{Deserialize, Serialize};

/// One oriented box, as the side file has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SideEntry {
    pub image: String,
    /// How many earlier images have the same name.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub repeat: usize,
    pub center: [f64; 2],
    pub half_extents: [f64; 2],
    pub degrees: f64,
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}
