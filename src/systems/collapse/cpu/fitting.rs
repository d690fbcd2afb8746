//! Making joints. New cells of a part *wait* until all around them is held or a body's. They then
//! get a tick to themselves, on which they weld to nothing but their host, and are tied to the rest.

use std::collections::HashSet;

use glam::IVec2;

use super::survey::{Matter, STEPS, Survey};
use crate::systems::collapse::body::Body;
use crate::systems::collapse::fixed::*;
use crate::systems::collapse::holds::{HELD, HOLDS, OWNED, REPAINTED};
use crate::systems::collapse::joint::Joint;
use crate::systems::collapse::numbers::*;
use crate::systems::collapse::parts::{Part, PartKind};
use crate::systems::collapse::shape::Bounds;
use crate::world::World;

#[derive(Default)]
pub struct Waiting {
    pub cells: HashSet<IVec2>,
    /// The kind whose turn it is.
    pub fitted: PartKind,
}

pub fn part_at(world: &World, at: IVec2) -> Part {
    world.get(at.into()).map_or(Part::default(), |_| world.material(at.into()).solidity.part)
}

/// Rope is cut across into segments. Every other one is tied, and the rest weld as any solid does.
/// So does one that touches another solid, since an end that is inside a weight would jam there.
/// All cells of a square go by the same view of the rope, or it would be cut into crumbs.
fn is_odd_segment(world: &World, survey: &Survey, at: IVec2) -> bool {
    let is_same = |it: &IVec2| {
        world.get((*it).into()).is_some_and(|it| it.id() == world.cell(at.into()).id())
    };
    let low = at / SEGMENT_LENGTH * SEGMENT_LENGTH;
    let square = Bounds { low, high: low + SEGMENT_LENGTH - 1 };
    let mut beside = square.cells().filter(is_same).flat_map(|it| STEPS.map(|step| it + step));
    let is_spliced = beside.any(|it| !is_same(&it) && survey.get(it).is_some_and(Matter::is_solid));
    let around = square.grown(SEGMENT_MARGIN).cells().filter(is_same);
    let (columns, rows): (HashSet<_>, HashSet<_>) = around.map(|it| (it.x, it.y)).unzip();
    let along = if columns.len() > rows.len() { at.x } else { at.y };
    along / SEGMENT_LENGTH % 2 == 1 && !is_spliced
}

impl Waiting {
    /// It also takes the hold from what has been painted over another solid.
    pub fn find(world: &mut World, survey: &Survey) -> Self {
        let (mut waiting, mut is_early) = (Self::default(), false);
        for &at in &survey.parts {
            let (part, hold) = (part_at(world, at), world.hold(at));
            let is_new =
                |at| survey.at(at) == Matter::Movable && world.hold(at) & (HELD | OWNED) == 0;
            let is_repainted = part.is_refitted() && hold & REPAINTED != 0;
            if !part.makes_joints() || !(is_new(at) || is_repainted) {
                continue;
            }
            if part.kind == PartKind::Rope && !is_odd_segment(world, survey, at) {
                is_early = true;
                continue;
            }
            let is_plain =
                |step: &IVec2| is_new(at + step) && !part_at(world, at + step).makes_joints();
            is_early |= is_repainted || STEPS.iter().any(is_plain);
            waiting.cells.insert(at);
            waiting.fitted = waiting.fitted.max(part.kind);
        }
        waiting.cells.iter().for_each(|&at| world.set_value(&HOLDS, at.into(), 0));
        Self { fitted: if is_early { PartKind::None } else { waiting.fitted }, ..waiting }
    }

    pub fn is_fitting(&self) -> bool {
        self.fitted != PartKind::None
    }

    /// Whether a solid that is no body's may be held or become one on this tick.
    pub fn is_judged(&self, world: &World, at: IVec2) -> bool {
        match self.is_fitting() {
            true => self.cells.contains(&at) && part_at(world, at).kind == self.fitted,
            false => !self.cells.contains(&at),
        }
    }

    /// Whether a cell that is judged would join a body that it touches by a step.
    pub fn joins(&self, world: &World, at: IVec2, step: IVec2) -> bool {
        match self.fitted {
            PartKind::Rope => false,
            PartKind::Piston => step == part_at(world, at).heading(),
            _ => true,
        }
    }
}

/// Adds the joints of the cells that have just stopped waiting. If there is no room for all, it
/// adds none.
pub fn fit(world: &mut World, survey: &Survey, waiting: &Waiting, bodies: &[Body]) {
    let fitter = Fitter { world, survey, waiting, bodies };
    let (mut new, mut patches) = (Vec::new(), Vec::new());
    for &at in waiting.cells.iter().filter(|&&at| fitter.is_fitted(at)) {
        if waiting.fitted == PartKind::Rope {
            new.extend(STEPS.into_iter().filter_map(|step| fitter.knot(at, step)));
        } else if let Some(patch) = fitter.patch_from(at) {
            new.extend(fitter.mounts(at, patch));
            patches.push(patch);
        }
    }
    // What is painted over a part, or right beside it, takes its place.
    let is_kept = |old: &&Joint| {
        let (at, reach) = (old.cells[0], old.size.min_element() / 2 + REFIT_MARGIN);
        let middle = || at + rounded(Rotation::new(fitter.angle_at(at)).turned(old.offsets[0]));
        part_at(world, at).kind != waiting.fitted
            || !patches.iter().any(|patch| patch.grown(reach).has(middle()))
    };
    let kept = Vec::from_iter(world.joints.iter().filter(is_kept).copied());
    let has_room = world.joints.len() + new.len() <= Joint::MOST;
    world.joints = [kept, if has_room { new } else { Vec::new() }].concat();
}

struct Fitter<'a> {
    world: &'a World,
    survey: &'a Survey,
    waiting: &'a Waiting,
    bodies: &'a [Body],
}

impl Fitter<'_> {
    fn is_fitted(&self, at: IVec2) -> bool {
        self.waiting.cells.contains(&at) && self.world.hold(at) == OWNED
    }

    /// Whether a part can be tied to a cell.
    fn is_mount(&self, at: IVec2) -> bool {
        self.survey.get(at).is_some_and(Matter::is_solid) && !self.waiting.cells.contains(&at)
    }

    fn owner(&self, at: IVec2) -> Option<usize> {
        self.bodies.iter().position(|body| body.cell_at(at).is_some())
    }

    fn angle_at(&self, at: IVec2) -> i32 {
        self.owner(at).map_or(0, |body| self.bodies[body].state.placed_angle)
    }

    fn joint(&self, cells: [IVec2; 2], points: [IVec2; 2], size: IVec2, mount: u32) -> Joint {
        let mounted = if mount == MOUNTED_IN_PLACE { 0 } else { self.angle_at(cells[1]) };
        let angles = [self.angle_at(cells[0]), mounted];
        let offsets =
            [0, 1].map(|end| Rotation::new(angles[end]).unturned(points[end] - cells[end] * ONE));
        Joint { cells, offsets, size, angles, mount, power: 0 }
    }

    /// A segment is tied at the middle of each straight seam that it has with something else.
    fn knot(&self, first: IVec2, step: IVec2) -> Option<Joint> {
        let along = step.perp().abs();
        let is_seam =
            |n: i32| self.is_fitted(first + along * n) && self.is_mount(first + along * n + step);
        let width = (0..LARGEST_PART).take_while(|&n| is_seam(n)).count() as i32;
        (width > 0 && !is_seam(-1)).then(|| {
            let cell = first + along * (width / 2);
            let point = first * ONE + (along * (width - 1) + step) * (ONE / 2);
            self.joint([cell, cell + step], [point; 2], IVec2::new(width, 1), MOUNTED_ON)
        })
    }

    /// The rectangle round a patch, if a cell is the first of that, column by column.
    fn patch_from(&self, first: IVec2) -> Option<Bounds> {
        let has_any = |low, high| Bounds { low, high }.cells().any(|at| self.is_fitted(at));
        let is_first = |top: i32, bottom: i32| {
            !has_any(IVec2::new(first.x - 1, top), IVec2::new(first.x - 1, bottom))
                && !has_any(first.with_y(top - 1), first - IVec2::Y)
        };
        let Bounds { mut low, mut high } = Bounds::around([first]);
        while is_first(low.y, high.y) {
            let has_room = (high - low + 1).cmplt(IVec2::splat(LARGEST_PART));
            if has_room.x && has_any(low.with_x(high.x + 1), high + IVec2::X) {
                high.x += 1;
            } else if has_room.y && has_any(low.with_y(high.y + 1), high + IVec2::Y) {
                high.y += 1;
            } else if has_room.y && has_any(low - IVec2::Y, high.with_y(low.y - 1)) {
                low.y -= 1;
            } else {
                return Some(Bounds { low, high });
            }
        }
        None
    }

    /// A patch is mounted on the ground that it touches, and on the last other body that it does. A
    /// piston takes only the first of those. With neither, a pivot hangs from a body that is right
    /// above its own, or else stays in its place.
    fn mounts(&self, first: IVec2, patch: Bounds) -> Vec<Joint> {
        let (own, is_pivot) = (self.owner(first), self.waiting.fitted == PartKind::Pivot);
        let cells = patch.cells().filter(|&at| self.is_fitted(at));
        let touched =
            cells.flat_map(|at| STEPS.map(|step| at + step)).filter(|&at| self.is_mount(at));
        let touched = Vec::from_iter(touched.map(|at| (self.owner(at), at.y, at.x)));
        let ground = touched.iter().filter(|it| it.0.is_none()).max();
        let other = touched.iter().filter(|it| it.0.is_some() && it.0 != own).max();
        let found = ground.into_iter().chain(other).take(1 + usize::from(is_pivot));
        let (point, size) = ((patch.low + patch.high) * (ONE / 2), patch.high - patch.low + 1);
        let mut mounts = Vec::from_iter(found.map(|&(owner, y, x)| {
            // No cell goes to where another body's was, so a pivot must stand clear of its socket.
            let socket = touched.iter().filter(|it| it.0 == owner && is_pivot);
            let away = socket.map(|&(_, y, x)| patch.low + patch.high - 2 * IVec2::new(x, y)).sum();
            let play = normalized(away) * (2 + size.max_element() / 4);
            self.joint([first, IVec2::new(x, y)], [point, point + play], size, MOUNTED_ON)
        }));
        if mounts.is_empty() {
            let frame = own.filter(|_| is_pivot).and_then(|it| self.frame_over(it, patch));
            let (at, mount) = frame.map_or((first, MOUNTED_IN_PLACE), |at| (at, MOUNTED_UNDER));
            mounts.push(self.joint([first, at], [point; 2], size, mount));
        }
        mounts
    }

    fn frame_over(&self, wheel: usize, hub: Bounds) -> Option<IVec2> {
        let (wheel, middle) = (&self.bodies[wheel], (hub.low + hub.high) / 2);
        let top = wheel.state.placement().bounds_of(wheel.shape.bounds()).low.y - MOUNTING_REACH;
        let mut above =
            (top.max(middle.y - LARGEST_PART)..middle.y).rev().map(|y| middle.with_y(y));
        let found = above.find(|&at| self.survey.at(at).is_solid() && wheel.cell_at(at).is_none());
        found.filter(|&at| self.world.hold(at) == OWNED)
    }
}
