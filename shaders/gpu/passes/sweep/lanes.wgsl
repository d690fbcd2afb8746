// The columns that one invocation of a sweep owns, and how it talks to its two neighbours.
//
// Rows are named by the direction of travel: in the fall sweep "ahead" is down.

#import dice
#import gpu/planes
#import gpu/tick

alias Lanes = vec{{ LANES }}<u32>;
alias SignedLanes = vec{{ LANES }}<i32>;

const NONE = Lanes(0u);
const INVOCATIONS: u32 = BLOCK_WIDTH / LANES;
const LAST_LANE: u32 = LANES - 1u;

// One band of this invocation's columns, plane by plane.
alias Strip = array<Lanes, PLANES>;

fn strip_of(words: array<Word, LANES>) -> Strip {
    var strip: Strip;
#for lane in range(LANES)
#for plane in range(PLANES)
    strip[{{ plane }}][{{ lane }}] = words[{{ lane }}].buffers[{{ plane // 4 }}][{{ plane % 4 }}];
#endfor
#endfor
    return strip;
}

fn words_of(strip: Strip) -> array<Word, LANES> {
    var words: array<Word, LANES>;
#for lane in range(LANES)
#for plane in range(PLANES)
    words[{{ lane }}].buffers[{{ plane // 4 }}][{{ plane % 4 }}] = strip[{{ plane }}][{{ lane }}];
#endfor
#endfor
    return words;
}

// Mailboxes. One is rewritten only after a barrier that follows its last reading.
const WISH_BOX: u32 = 0u;
const ANSWER_BOX: u32 = 3u;
const SLIPS_BOX: u32 = 4u;
const IDLE_BOX: u32 = 5u;
const PLANE_BOX: u32 = 6u;

var<workgroup> going_right: array<array<u32, INVOCATIONS>, PLANE_BOX + PLANES>;
var<workgroup> going_left: array<array<u32, INVOCATIONS>, PLANE_BOX + PLANES>;
var<private> me: u32;

fn send_right(mailbox: u32, value: Lanes) {
    going_right[mailbox][me] = value[LAST_LANE];
}

fn send_left(mailbox: u32, value: Lanes) {
    going_left[mailbox][me] = value[0];
}

// What each column's left neighbour sent, given what this invocation sent. Nothing crosses a seam.
fn from_left(mailbox: u32, value: Lanes) -> Lanes {
    var received: Lanes;
    received[0] = select(going_right[mailbox][max(me, 1u) - 1u], 0u, me == 0u);
#for lane in range(1, LANES)
    received[{{ lane }}] = value[{{ lane - 1 }}];
#endfor
    return received;
}

fn from_right(mailbox: u32, value: Lanes) -> Lanes {
    var received: Lanes;
    received[LAST_LANE] = select(going_left[mailbox][min(me + 1u, INVOCATIONS - 1u)], 0u, me == INVOCATIONS - 1u);
#for lane in range(1, LANES)
    received[{{ lane - 1 }}] = value[{{ lane }}];
#endfor
    return received;
}

fn advance(rows: Lanes, by: u32) -> Lanes {
    return select(rows >> Lanes(by), rows << Lanes(by), FALLS != 0u);
}

fn retreat(rows: Lanes, by: u32) -> Lanes {
    return select(rows << Lanes(by), rows >> Lanes(by), FALLS != 0u);
}

// For each row, the bit of the row ahead of it, which for the first lies in the previous band.
fn row_ahead(rows: Lanes, previous_band: Lanes) -> Lanes {
    return retreat(rows, 1u) | advance(previous_band, 31u);
}

fn row_behind(rows: Lanes, next_band: Lanes) -> Lanes {
    return advance(rows, 1u) | retreat(next_band, 31u);
}

// A leaver takes the unbroken run behind it along.
//
//   followers  1 1 0 1 1 0      travel is to the right
//   leavers    0 0 0 0 0 1
//   result     0 0 0 1 1 1
fn with_followers(leavers: Lanes, followers: Lanes) -> Lanes {
    var gone = leavers;
    var unbroken = followers;
#for rows in [1, 2, 4, 8, 16]
    gone |= unbroken & retreat(gone, {{ rows }});
    unbroken &= retreat(unbroken, {{ rows }});
#endfor
    return gone;
}

// `draw` for every lane; `spot` holds each one's column and band.
fn coins(spot: Lanes, purpose: u32) -> Lanes {
    var word = spot ^ Lanes(stream(tick.key, purpose));
    word = (word ^ (word >> Lanes(16u))) * 0x85ebca6bu;
    word = (word ^ (word >> Lanes(13u))) * 0xc2b2ae35u;
    return word ^ (word >> Lanes(16u));
}
