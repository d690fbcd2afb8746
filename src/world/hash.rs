//! A fingerprint of a world's whole state.

use xxhash_rust::xxh3::Xxh3;

use super::{Field, Settings, World};
use crate::materials::Id;
use crate::systems::collapse::{Body, Joint};

impl World {
    /// Sixteen hexadecimal digits that cover size, tick, seed, cells, temperatures, balls, stars,
    /// collapse, bodies, joints, loads, open edges, and the pressure and wind of the air.
    ///
    /// Materials count by name, so adding one to the table changes no hash.
    pub fn hash(&self) -> String {
        let mut hasher = Xxh3::new();
        let mut present = self.present();
        present.sort_by_key(|&id| self.materials.full_name(id));
        let mut ranks = vec![0; self.materials.all().len()];
        for (rank, &id) in present.iter().enumerate() {
            ranks[usize::from(id)] = rank as Id;
            let (name, cloned) = self.materials.full_name(id);
            hasher.update(format!("{name}\n{cloned}\n").as_bytes());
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
        // A field that a world does without adds nothing, so a new one changes no old hash.
        // Nor does a setting that new worlds have on.
        let is_switched_on = |setting| self.settings.has(setting) && !Settings::NEW.has(setting);
        let counts =
            |it: &&Field| self.has_values(it) || it.kept_setting().is_some_and(is_switched_on);
        for field in Field::all().filter(counts) {
            hasher.update(field.hashed_as.as_bytes());
            if self.has_values(field) {
                self.hash_values(field, &mut hasher);
            }
        }
        if self.settings.open_edges {
            hasher.update(b"open edges");
        }
        for word in self
            .bodies
            .iter()
            .flat_map(Body::words)
            .chain(self.joints.iter().flat_map(Joint::words))
        {
            hasher.update(&word.to_le_bytes());
        }
        format!("{:016x}", hasher.digest())
    }

    /// As memory has them, each in as few bytes as its field needs.
    fn hash_values(&self, field: &Field, hasher: &mut Xxh3) {
        let (row, width) = (field.row_length(self.size), field.bits.div_ceil(8) as usize);
        let mut add = |values: &mut dyn Iterator<Item = u16>| {
            let stored = values.map(|value| (value ^ field.blank).to_le_bytes());
            hasher.update(&Vec::from_iter(stored.flat_map(|bytes| bytes.into_iter().take(width))));
        };
        for start in (0..field.length(self.size)).step_by(row) {
            add(&mut (start..).take(row).map(|n| self.fields.value(field, n)));
        }
        if field.is_carried() {
            add(&mut self.balls.iter().map(|ball| ball.carried.get(field)));
        }
    }
}
