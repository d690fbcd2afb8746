//! The sequential rule as a sorted list of particles, which knows nothing of blocks or rounds.

use std::collections::HashSet;

use proptest::prelude::*;
use sandsweep::{Materials, World};

use crate::host::Lockstep;
use crate::worlds::{CLASSIC, cases, points, random_world};

type Point = (i32, i32);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Particle {
    y: i32,
    x: i32,
    material: String,
}

fn particles_of(world: &World) -> Vec<Particle> {
    let particle = |(x, y): Point| {
        Some(Particle { y, x, material: world.material_at(x as u32, y as u32)?.into() })
    };
    points(world).filter_map(particle).collect()
}

fn tick(particles: &mut [Particle], [width, height]: [u32; 2]) {
    let mut taken: HashSet<Point> = particles.iter().map(|it| (it.x, it.y)).collect();
    for (material, down) in [("bubble", -1), ("sand", 1)] {
        particles.sort_by_key(|it| (-down * it.y, -down * it.x));
        for it in particles.iter_mut().filter(|it| it.material == material) {
            let is_open = |x: i32, y: i32| {
                (x as u32) < width && (y as u32) < height && !taken.contains(&(x, y))
            };
            let can_go = |&dx: &i32| {
                is_open(it.x + dx, it.y + down) && (dx == 0 || is_open(it.x + dx, it.y))
            };
            if let Some(dx) = [0, -down, down].into_iter().find(can_go) {
                taken.remove(&(it.x, it.y));
                (it.x, it.y) = (it.x + dx, it.y + down);
                taken.insert((it.x, it.y));
            }
        }
    }
    particles.sort();
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn both_engines_equal_the_particle_list(width in prop_oneof![4u32..=64, Just(64)], height in 20u32..100, seed: u64) {
        let size = [width, height];
        let world = random_world(size, &Materials::default(), CLASSIC, seed);
        let (mut lockstep, mut particles) = (Lockstep::new(&world), particles_of(&world));
        for _ in 0..40 {
            tick(&mut particles, size);
            prop_assert_eq!(&particles_of(&lockstep.check(1)), &particles);
        }
        prop_assert_ne!(particles, particles_of(&world));
    }
}
