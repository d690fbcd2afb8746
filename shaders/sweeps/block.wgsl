// The tall block that one workgroup of a sweep owns. Each invocation has LANES neighbouring
// columns, its *lanes*, and talks to the two invocations beside it. Nothing crosses a seam.
//
// The sweeps repeat lines for each lane with `#for`, so that their arrays stay in registers.

#import gpu/tick

const INVOCATIONS: u32 = BLOCK_WIDTH / LANES;
const LAST_LANE: u32 = LANES - 1u;

// Up to four masks that a column shows to the columns beside it.
alias Mail = vec4<u32>;
// The mail of each lane.
alias Own = array<Mail, LANES>;
// The same with the column on either side. So lane n is entry n + 1, between n and n + 2.
alias Wide = array<Mail, LANES + 2u>;

// An invocation's place in its block. It is not uniform, so no barrier may depend on it.
struct Invocation {
    index: u32,
    // Wraps round where the block reaches past the left edge of the world.
    first_column: u32,
}

// All invocations of the workgroup call this together.
fn invocation_in(block: u32, index: u32) -> Invocation {
#if not SUBGROUPS
    // Workgroup memory starts out undefined.
    atomicStore(&pool, 0u);
    workgroupBarrier();
#endif
    return Invocation(index, block * BLOCK_WIDTH - tick.seam_offset + index * LANES);
}

// The strips of tiles that a block overlaps: the left one and the right one.
fn strips_of(block: u32) -> vec2<u32> {
    return min(vec2(max(block, 1u) - 1u, block), vec2(tick.strips - 1u));
}

fn column_of(me: Invocation, lane: u32) -> u32 {
    return me.first_column + lane;
}

// The lane's column, or the nearest one that is in the world.
fn nearest_column(me: Invocation, lane: u32) -> u32 {
    return u32(clamp(i32(column_of(me, lane)), 0, i32(tick.width) - 1));
}

fn is_in_world(me: Invocation, lane: u32, band: u32) -> bool {
    return (column_of(me, lane) < tick.width) & (band < tick.bands);
}

fn index_of(me: Invocation, lane: u32, band: u32) -> u32 {
    return word_index(column_of(me, lane), band);
}

// The rows that nothing can move into: those that are `filled`, and those outside the world.
fn blocked(me: Invocation, lane: u32, band: u32, filled: u32) -> u32 {
    return select(ALL, filled | ~rows_inside(band), column_of(me, lane) < tick.width);
}

#if not SUBGROUPS
const MAILBOXES: u32 = 3u;

// The mail of each invocation's first and last lane.
var<workgroup> firsts: array<array<Mail, INVOCATIONS>, MAILBOXES>;
var<workgroup> lasts: array<array<Mail, INVOCATIONS>, MAILBOXES>;
// It is 0 between calls of `pooled`.
var<workgroup> pool: atomic<u32>;
var<workgroup> announced: u32;
#endif

// Swaps mail with the invocations on either side. What lies across a seam is blank.
//
// Between two uses of one mailbox there must be a use of another, or of `pooled`. Its barrier keeps
// the new mail from overwriting what a slower invocation has yet to read.
fn widened(me: Invocation, mailbox: u32, own: Own) -> Wide {
    let left = (me.index - 1u) % INVOCATIONS;
    let right = (me.index + 1u) % INVOCATIONS;
#if SUBGROUPS
    // The workgroup is one subgroup, and needs neither memory nor barriers.
    let from_left = subgroupShuffle(own[LAST_LANE], left);
    let from_right = subgroupShuffle(own[0], right);
#else
    firsts[mailbox][me.index] = own[0];
    lasts[mailbox][me.index] = own[LAST_LANE];
    workgroupBarrier();
    let from_left = lasts[mailbox][left];
    let from_right = firsts[mailbox][right];
#endif
    return Wide(
        select(from_left, Mail(), me.index == 0u),
#for lane in range(LANES)
        own[{{ lane }}],
#endfor
        select(from_right, Mail(), me.index == INVOCATIONS - 1u),
    );
}

// The bits that any invocation has. The result is uniform, so a barrier may depend on it.
fn pooled(me: Invocation, bits: u32) -> u32 {
#if SUBGROUPS
    return subgroupOr(bits);
#else
    if bits != 0u {
        atomicOr(&pool, bits);
    }
    workgroupBarrier();
    // Safari 26 has no uniform load of an atomic, so the bits go through a plain variable.
    if me.index == 0u {
        announced = atomicExchange(&pool, 0u);
    }
    return workgroupUniformLoad(&announced);
#endif
}

fn is_true_for_any(me: Invocation, condition: bool) -> bool {
    return pooled(me, u32(condition)) != 0u;
}

// What the whole block makes of its guess at a band.
struct Verdict {
    is_wrong: bool,
    has_moved: bool,
}

// Both answers are pooled at once, to save barriers.
fn verdict_of(me: Invocation, wrong_rows: u32, moved_rows: u32) -> Verdict {
    let bits = pooled(me, u32(wrong_rows != 0u) | (u32(moved_rows != 0u) << 1u));
    return Verdict((bits & 1u) != 0u, (bits & 2u) != 0u);
}
