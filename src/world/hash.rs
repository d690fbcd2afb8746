//! A fingerprint of a world's whole state.

use xxhash_rust::xxh3::Xxh3;

use super::World;
use crate::materials::Id;

impl World {
    /// Sixteen hexadecimal digits that cover size, tick, seed, cells, temperatures, balls, stars and collapse.
    ///
    /// Materials count by name, so adding one to the table changes no hash.
    pub fn hash(&self) -> String {
        let mut hasher = Xxh3::new();
        let mut present = self.present();
        present.sort_by_key(|&id| self.materials.full_name(id));
        let mut ranks = vec![0; self.materials.all().len()];
        for (rank, &id) in present.iter().enumerate() {
            ranks[usize::from(id)] = rank as Id;
            let (name, held) = self.materials.full_name(id);
            hasher.update(format!("{name}\n{held}\n").as_bytes());
        }
        let mut bytes = Vec::new();
        for row in self.rows() {
            bytes.clear();
            bytes.extend(row.iter().flat_map(|&cell| cell.renumbered(&ranks).0.to_le_bytes()));
            hasher.update(&bytes);
        }
        let mut add =
            |numbers: &[i64]| numbers.iter().for_each(|n| hasher.update(&n.to_le_bytes()));
        add(&[self.size.width.into(), self.size.height.into(), self.tick as i64, self.seed as i64]);
        add(&[self.sky.gravity.into(), self.sky.stars.len() as i64, self.balls.len() as i64]);
        for star in &self.sky.stars {
            add(&[star.position[0], star.position[1], star.mass.into()]);
        }
        for ball in &self.balls {
            add(&ball.position);
            add(&ball.velocity.map(i64::from));
            add(&[ball.cell.renumbered(&ranks).0.into(), ball.rising.into(), ball.wait.into()]);
        }
        // Without heat, it is the hash that the first release gave.
        if self.has_heat() {
            for start in (0..self.cells.len()).step_by(self.size.width as usize) {
                let row = (start..).take(self.size.width as usize).map(|n| self.temperature_of(n));
                bytes.clear();
                bytes.extend(row.flat_map(|it| it.0.to_le_bytes()));
                hasher.update(&bytes);
            }
            self.balls.iter().for_each(|ball| hasher.update(&ball.temperature.0.to_le_bytes()));
        }
        if self.collapse {
            hasher.update(b"collapse");
            hasher.update(if self.has_falls() { &self.falls } else { &[] });
        }
        format!("{:016x}", hasher.digest())
    }
}
