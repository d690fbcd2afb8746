// One layer of the grid, for a kernel whose invocations change different cells of one word.

@resource var<storage, read_write> planes0: array<array<atomic<u32>, 4>>;

fn bits_at(index: u32, row: u32) -> u32 {
    var bits = 0u;
#for plane in range(4)
    bits |= ((atomicLoad(&planes0[index][{{ plane }}]) >> row) & 1u) << {{ plane }};
#endfor
    return bits;
}

// XORs the low four bits of `difference` into one cell.
fn toggle(index: u32, row: u32, difference: u32) {
#for plane in range(4)
    if ((difference >> {{ plane }}) & 1u) != 0u {
        atomicXor(&planes0[index][{{ plane }}], 1u << row);
    }
#endfor
}
