use crate::engine::Engine;
use crate::testing::*;
use crate::world::{Edit, Setting};
use crate::{Edges, Edits, World};

fn open(mut world: World) -> World {
    world.set_edges(Edges::Open);
    world
}

#[test]
fn what_rises_leaves_by_the_top_and_anything_loose_by_the_sides() {
    let end = Lockstep::new(&open(picture("..bs.../s.....r/r....../..rrr.."))).check(6);
    assert_eq!(end.to_text(), ".......\n......r\nr..s...\n..rrr..\n");
}

#[test]
fn smoke_and_a_pool_are_gone_only_once_the_edges_are_opened() {
    let mut world = World::new(130, 70).unwrap();
    fill(&mut world, "helium", rect(50, 10, 30, 10));
    fill(&mut world, "water", rect(0, 62, 130, 8));
    set_celsius(&mut world, rect(0, 62, 130, 8), 50.0);
    let mut lockstep = Lockstep::new(&world);
    assert!(is_conserved(&world, &lockstep.leap(300)));
    lockstep.edit(&Edit::Switch(Setting::OpenEdges, true)).unwrap();
    let end = lockstep.leap(600);
    assert!(count(&end, "helium") == 0 && count(&end, "water") <= 2 * 130, "{:?}", end.counts());
}

#[test]
fn balls_fly_out_of_the_sides_and_the_top_and_land_on_the_floor() {
    let mut world = open(World::new(60, 40).unwrap());
    let (sand, mut edits) = (world.materials().handle("sand").unwrap(), Edits::new());
    for velocity in [[5.0, 0.0], [-5.0, -1.0], [0.0, -9.0], [0.0, 3.0]] {
        edits.launch([30.5, 20.5], velocity, sand);
    }
    world.edit(&edits).unwrap();
    let end = Lockstep::new(&world).check(20);
    assert_eq!((end.ball_count(), cells_of(&end, "sand")), (0, vec![(30, 39)]));
}

#[test]
fn the_edges_are_saved_and_hashed() {
    let (walled, open) = (picture("s"), open(picture("s")));
    assert_ne!(walled.hash(), open.hash());
    for world in [walled, open] {
        assert_eq!(World::from_bytes(&world.to_bytes().unwrap()).unwrap().edges(), world.edges());
    }
}
