// The tall block that one workgroup of a sweep owns. Each invocation has LANES neighbouring columns,
// and talks to the two beside it. Nothing crosses a seam.

#import gpu/tick

const INVOCATIONS: u32 = BLOCK_WIDTH / LANES;
const LAST_LANE: u32 = LANES - 1u;

// Up to four masks for each column, without and with the column on either side.
alias Own = array<vec4<u32>, LANES>;
alias Wide = array<vec4<u32>, LANES + 2u>;

var<private> me: u32;
// Wraps round where the block reaches past the left edge of the world.
var<private> first_column: u32;
// Copies, since a software driver fetches a uniform lane by lane inside a loop.
var<private> width: u32;
var<private> bands: u32;

fn enter_block(block: u32, index: u32) {
    me = index;
    first_column = block * BLOCK_WIDTH - tick.seam_offset + me * LANES;
    width = tick.width;
    bands = tick.bands;
#if not SUBGROUPS
    atomicStore(&ballot, 0u);
    workgroupBarrier();
#endif
}

// The two strips of tiles that a block overlaps.
fn strips_of(block: u32) -> vec2<u32> {
    return min(vec2(max(block, 1u) - 1u, block), vec2(tick.strips - 1u));
}

fn is_in_world(lane: u32, band: u32) -> bool {
    return first_column + lane < width && band < bands;
}

fn index_of(lane: u32, band: u32) -> u32 {
    return band * width + first_column + lane;
}

// The first and the last of this invocation's columns, as far as they are in the world.
fn own_columns() -> vec2<u32> {
    return vec2<u32>(clamp(vec2(i32(first_column)) + vec2(0, i32(LAST_LANE)), vec2(0), vec2(i32(width) - 1)));
}

#if SUBGROUPS
// The workgroup is one subgroup, and needs neither memory nor barriers.

fn beside(mailbox: u32, first: vec4<u32>, last: vec4<u32>) -> array<vec4<u32>, 2> {
    return array(subgroupShuffle(last, (me - 1u) % INVOCATIONS), subgroupShuffle(first, (me + 1u) % INVOCATIONS));
}

fn vote(choice: u32) -> u32 {
    return subgroupMax(choice);
}

fn pooled(bits: u32) -> u32 {
    return subgroupOr(bits);
}
#else
var<workgroup> firsts: array<array<vec4<u32>, INVOCATIONS>, 3>;
var<workgroup> lasts: array<array<vec4<u32>, INVOCATIONS>, 3>;
var<workgroup> ballot: atomic<u32>;
var<workgroup> pool: atomic<u32>;
var<workgroup> announced: u32;
var<private> ballots_cast: u32;

// Between two uses of one mailbox there must be a vote, or a use of another.
fn beside(mailbox: u32, first: vec4<u32>, last: vec4<u32>) -> array<vec4<u32>, 2> {
    firsts[mailbox][me] = first;
    lasts[mailbox][me] = last;
    workgroupBarrier();
    return array(lasts[mailbox][(me - 1u) % INVOCATIONS], firsts[mailbox][(me + 1u) % INVOCATIONS]);
}

// The first invocation's `value`, in a way that lets a compiler see that it is uniform. Safari 26 has no
// uniform load of an atomic, so the value goes through a plain variable.
fn announce(value: u32) -> u32 {
    if me == 0u {
        announced = value;
    }
    return workgroupUniformLoad(&announced);
}

// The highest choice in the workgroup, from 0 to 3. Each vote outbids all before it, so none needs
// clearing.
fn vote(choice: u32) -> u32 {
    ballots_cast += 4u;
    if choice != 0u || me == 0u {
        atomicMax(&ballot, ballots_cast + choice);
    }
    workgroupBarrier();
    return announce(atomicLoad(&ballot)) % 4u;
}

// The bits that any invocation has.
fn pooled(bits: u32) -> u32 {
    atomicStore(&pool, 0u);
    workgroupBarrier();
    atomicOr(&pool, bits);
    workgroupBarrier();
    return announce(atomicLoad(&pool));
}
#endif

// Entry n of `own` becomes entry n + 1, between its neighbours.
fn widened(mailbox: u32, own: Own) -> Wide {
    let sent = beside(mailbox, own[0], own[LAST_LANE]);
    return Wide(
        select(sent[0], vec4(0u), me == 0u),
#for lane in range(LANES)
        own[{{ lane }}],
#endfor
        select(sent[1], vec4(0u), me == INVOCATIONS - 1u),
    );
}
