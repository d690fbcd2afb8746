// What the kernels of probes share. An invocation takes a *stretch* of the probe's rectangle, which
// is up to TALLY_WIDTH words side by side.

#import gpu/bits

// A count of cells, and the low and high halves of a sum.
@resource var<storage, read_write> counts: array<atomic<u32>, 3>;

struct Stretch {
    left: u32,
    right: u32,
    band: u32,
    // Those that lie in the rectangle.
    rows: u32,
}

// Past the end of the rectangle it has no columns.
fn stretch_of(item: u32) -> Stretch {
    let across = (call.right - call.left + TALLY_WIDTH - 1u) / TALLY_WIDTH;
    let left = call.left + item % across * TALLY_WIDTH;
    let band = call.top / 32u + item / across;
    let first = max(call.top, band * 32u);
    if band > (call.bottom - 1u) / 32u {
        return Stretch(0u, 0u, 0u, 0u);
    }
    let count = min(call.bottom, band * 32u + 32u) - first;
    let rows = (ALL >> (32u - count)) << (first % 32u);
    return Stretch(left, min(left + TALLY_WIDTH, call.right), band, rows);
}

fn add_to_tally(cells: u32, sum: u32) {
    if cells != 0u {
        atomicAdd(&counts[0], cells);
    }
    if sum != 0u {
        let before = atomicAdd(&counts[1], sum);
        if before + sum < before {
            atomicAdd(&counts[2], 1u);
        }
    }
}
