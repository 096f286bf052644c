//! Whether boxes go round sprites or whole cells.

/// What a box goes round on a sheet that is laid out as a grid.
///
/// [`Method::Merge`](crate::Method::Merge) and [`Method::Islands`](crate::Method::Islands) always
/// box the art.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Fit {
    /// Whole cells where the sheet is clearly a grid, and otherwise the art.
    #[default]
    Auto,
    /// The art alone.
    Art,
    /// Whole cells of the likeliest grid, however slight the evidence for it.
    Cells,
}
