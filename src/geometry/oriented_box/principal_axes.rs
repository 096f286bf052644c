//! The eigenvectors of the points' covariance, by Jacobi rotations.

use glam::{DMat3, DVec3};

/// Each sweep squares the error, so this is far more than doubles need.
const SWEEPS: usize = 12;

pub(super) fn of(points: &[DVec3]) -> [DVec3; 3] {
    let mean = points.iter().sum::<DVec3>() / points.len() as f64;
    let mut covariance = points.iter().fold(DMat3::ZERO, |sum, &point| {
        let offset = point - mean;
        sum + DMat3::from_cols(offset * offset.x, offset * offset.y, offset * offset.z)
    });
    let mut rotations = DMat3::IDENTITY;
    for (p, q) in [(0, 1), (0, 2), (1, 2)].into_iter().cycle().take(3 * SWEEPS) {
        let (pp, qq, pq) = (covariance.col(p)[p], covariance.col(q)[q], covariance.col(p)[q]);
        if pq.abs() <= f64::EPSILON * (pp * qq).abs().sqrt() {
            continue;
        }
        // The smaller of the two turns that clear the entry at p, q.
        let (sin, cos) = ((2.0 * pq / (pp - qq)).atan() / 2.0).sin_cos();
        let mut rotation = DMat3::IDENTITY;
        *rotation.col_mut(p) = DVec3::AXES[p] * cos + DVec3::AXES[q] * sin;
        *rotation.col_mut(q) = DVec3::AXES[q] * cos - DVec3::AXES[p] * sin;
        covariance = rotation.transpose() * covariance * rotation;
        rotations *= rotation;
    }
    [rotations.x_axis, rotations.y_axis, rotations.z_axis]
}
