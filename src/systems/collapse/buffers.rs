//! The list of a world's bodies, on the GPU and on the host.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use wgpu::CommandEncoder;

use super::body::{Body, State};
use super::joint::Joint;
use super::numbers::*;
use super::shape::{BLOCK, Shape};
use crate::Result;
use crate::gpu::Context;
use crate::gpu::kit::*;
use crate::world::{Edit, Parameters, Size, World};

/// Those of `Pair` in `pairs.wgsl`, and of `Displaced` in `displaced.wgsl`.
pub const PAIR_BYTES: u64 = 512;
pub const DISPLACED_BYTES: u64 = 32;
const BLOCK_BYTES: u64 = 4 * BLOCK as u64;

/// The start of `Bodies` in `bodies.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub half: u32,
    pub count: u32,
    pub blocks: u32,
    of_tick: [u32; 13],
    /// Between ticks, the joints are in the other half.
    joints_half: u32,
    joint_counts: [u32; 2],
    padding: u32,
}

/// `Joint` in `bodies.wgsl`. A cell is in the frame of the body with that id, unless that is none.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct GpuJoint {
    joint: Joint,
    ids: [u32; 2],
}

const NO_BODY: u32 = u32::MAX;
/// Both halves of the joints follow the head, and the slots follow them.
const JOINTS_BYTES: usize = Joint::MOST * size_of::<GpuJoint>();
pub const SLOTS_START: usize = size_of::<Head>() + 2 * JOINTS_BYTES;

/// A world's bodies and joints.
type Lists = (Vec<Body>, Vec<Joint>);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct GpuRecord {
    state: State,
    pub first_block: u32,
    padding: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Slot {
    pub records: [GpuRecord; 2],
    pub work: [[u32; 23]; 2],
    pub body_of_block: u32,
    pub last_displaced: u32,
}

pub struct BodyBuffers {
    pub bodies: Named,
    pub shapes: Named,
}

impl BodyBuffers {
    fn new(context: &Context, size: Size, (first, joints): &Lists) -> Result<Self> {
        let (room, squares) = (u64::from(Room::of(size).blocks), u64::from(size.squares()));
        let storage = |name, bytes| context.storage(name, bytes).map(|it| Named::new(name, it));
        let of_bins = 4 * (2 * squares + room * u64::from(BINNED_WORDS));
        let buffers = Self {
            bodies: storage("bodies", SLOTS_START as u64 + room * size_of::<Slot>() as u64)?,
            shapes: storage("shapes", (2 * room + squares) * BLOCK_BYTES + of_bins)?,
        };
        let mut slots = Vec::new();
        for (id, body) in (0..).zip(first) {
            let first_block = slots.len() as u32;
            let slot = Slot { body_of_block: id, ..Slot::zeroed() };
            slots.extend(body.shape.blocks().map(|_| slot));
            slots[id as usize].records[0] =
                GpuRecord { state: body.state, first_block, padding: 0 };
        }
        let (count, blocks, joint_counts) =
            (first.len() as u32, slots.len() as u32, [joints.len() as u32, 0]);
        let head = Head { count, blocks, joints_half: 1, joint_counts, ..Head::default() };
        let joints =
            Vec::from_iter(joints.iter().map(|&joint| GpuJoint { joint, ids: [NO_BODY; 2] }));
        let words = Vec::from_iter(first.iter().flat_map(|body| &body.shape.words).copied());
        context.initialize(&buffers.bodies.buffer, 0, &[head]);
        context.initialize(&buffers.bodies.buffer, size_of::<Head>() as u64, &joints);
        context.initialize(&buffers.bodies.buffer, SLOTS_START as u64, &slots);
        context.initialize(&buffers.shapes.buffer, 0, &words);
        Ok(buffers)
    }
}

/// Bodies keep a world awake by its marks, so they do not count among its objects.
pub struct Bodies {
    /// A world has them while it needs the phase.
    pub buffers: Option<BodyBuffers>,
}

impl Objects for Bodies {
    fn admit(
        &mut self,
        context: &Context,
        grid: &Grid,
        _: &Parameters,
        _: &[Edit],
    ) -> Result<bool> {
        let changes = grid.slots.has_falls != self.buffers.is_some();
        if changes {
            let new = grid
                .slots
                .has_falls
                .then(|| BodyBuffers::new(context, grid.size, &Lists::default()));
            self.buffers = new.transpose()?;
        }
        Ok(changes)
    }

    fn apply(
        &mut self,
        context: &Context,
        encoder: &mut CommandEncoder,
        (grid, clock): (&Grid, &Clock),
        edits: &[Edit],
    ) -> Result<()> {
        let Some(buffers) = &self.buffers else { return Ok(()) };
        edits.iter().try_for_each(|edit| match edit {
            Edit::Handle(handling) => handling.record(context, encoder, (grid, clock), buffers),
            _ => super::repainting::record(context, encoder, (grid, clock), edit),
        })
    }

    /// The host does not know how many there are, so it copies all of the room.
    fn read(
        &self,
        context: &Context,
        encoder: &mut CommandEncoder,
        grid: &Arc<Grid>,
        _: usize,
    ) -> Result<Readback<Arc<dyn HostObjects>>> {
        let mut downloads = Vec::new();
        if let Some(BodyBuffers { bodies, shapes }) = &self.buffers {
            let halves = 0..2 * u64::from(Room::of(grid.size).blocks) * BLOCK_BYTES;
            downloads.push(context.download(
                encoder,
                &bodies.buffer,
                Some(0..bodies.buffer.size()),
            )?);
            downloads.push(context.download(encoder, &shapes.buffer, Some(halves))?);
        }
        Ok(context.readback(downloads, |parts| Ok(Arc::new(decode(parts)) as Arc<dyn HostObjects>)))
    }

    #[cfg(feature = "app")]
    fn bytes(&self) -> (u64, u64) {
        let Some(BodyBuffers { bodies, shapes }) = &self.buffers else { return (0, 0) };
        let of_block = size_of::<Slot>() as u64 + 2 * BLOCK_BYTES + 4 * u64::from(BINNED_WORDS);
        let fixed = u64::from(Room::LEAST_BLOCKS) * of_block + SLOTS_START as u64;
        (bodies.buffer.size() + shapes.buffer.size() - fixed, fixed)
    }
}

impl HostObjects for Lists {
    fn put_into(&self, world: &mut World) {
        (world.bodies, world.joints) = self.clone();
    }

    fn upload(&self, context: &Context, grid: &Grid, _: &Parameters) -> Result<Box<dyn Objects>> {
        let buffers = grid.slots.has_falls.then(|| BodyBuffers::new(context, grid.size, self));
        Ok(Box::new(Bodies { buffers: buffers.transpose()? }))
    }

    #[cfg(feature = "app")]
    fn bytes(&self) -> usize {
        let of_body = |body: &Body| size_of::<Body>() + size_of_val(&body.shape.words[..]);
        self.0.iter().map(of_body).sum::<usize>() + size_of_val(&self.1[..])
    }
}

/// The lists in the parts that [`Objects::read`] downloads, or none if there are no parts.
fn decode(parts: &[&[u8]]) -> Lists {
    let [bodies, halves] = parts else { return Lists::default() };
    let (start, slots) = bodies.split_at(SLOTS_START);
    let (head, joints) = start.split_at(size_of::<Head>());
    let Head { half, count, joints_half, joint_counts, .. } = bytemuck::pod_read_unaligned(head);
    let words: &[u32] = bytemuck::cast_slice(&halves[half as usize * halves.len() / 2..]);
    let body = |slot: &Slot| {
        let GpuRecord { state, first_block, .. } = slot.records[half as usize];
        let own = words[first_block as usize * BLOCK as usize..].iter().copied();
        let words = own.take(Shape::blocks_for(state.size) as usize * BLOCK as usize).collect();
        let shape = Shape { size: state.size, words };
        Body { shape, state: State { flags: state.flags & BODY_FLAGS, ..state } }
    };
    let bodies = Vec::from_iter(bytemuck::cast_slice(slots).iter().take(count as usize).map(body));
    let in_world = |&GpuJoint { joint, ids }: &GpuJoint| {
        let placement = |end: usize| bodies.get(ids[end] as usize).map(|it| it.state.placement());
        let cell = |end: usize| {
            placement(end).map_or(joint.cells[end], |it| it.to_world(joint.cells[end]))
        };
        Joint { cells: [0, 1].map(cell), ..joint }
    };
    let latest = 1 - joints_half as usize;
    let joints = bytemuck::cast_slice(&joints[latest * JOINTS_BYTES..]).iter();
    let mut joints = Vec::from_iter(joints.take(joint_counts[latest] as usize).map(in_world));
    joints.sort_by_key(Joint::words);
    (bodies, joints)
}
