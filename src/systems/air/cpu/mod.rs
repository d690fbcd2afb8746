//! A tick of the air. docs/air.md describes it in words.

mod bursting;
mod flowing;
mod hopping;
mod squares;

use glam::IVec2;

use super::field::AIR;
use crate::world::World;
use squares::Square;

pub fn blow(world: &mut World) {
    if !world.settings.air {
        return;
    }
    let squares = Nodes::new(world, |node| Square::of(world, node));
    let hops = hopping::wanted_hops(world, &squares);
    let stirred = flowing::stirred(world, &squares);
    hopping::hop(world, hops);
    let links = Nodes::new(world, |node| squares.links(node));
    let air = flowing::step(&flowing::step(&stirred, &links), &links);
    air.all().for_each(|node| world.set_air_node(node, air.at(node)));
    bursting::burst_and_trigger(world, &squares);
}

/// Something for each node of a world. Outside that it has its default.
struct Nodes<T> {
    size: crate::world::Size,
    values: Vec<T>,
}

impl<T: Copy + Default> Nodes<T> {
    fn new(world: &World, value: impl FnMut(IVec2) -> T) -> Self {
        let size = AIR.nodes(world.size);
        Self { size, values: size.rect().points().map(IVec2::from).map(value).collect() }
    }

    fn all(&self) -> impl Iterator<Item = IVec2> + use<T> {
        self.size.rect().points().map(IVec2::from)
    }

    fn map<U>(&self, value: impl FnMut(IVec2) -> U) -> Nodes<U> {
        Nodes { size: self.size, values: self.all().map(value).collect() }
    }

    fn at(&self, node: IVec2) -> T {
        self.size.index(node.x, node.y).map_or_else(T::default, |index| self.values[index])
    }
}
