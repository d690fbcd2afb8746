// Prefix sums over a workgroup of SCANNED invocations, by doubling.

var<workgroup> partial_sums: array<array<vec2<u32>, SCANNED>, 2>;

// The sum of `value` over the invocations up to and including `me`.
fn running_total(value: vec2<u32>, me: u32) -> vec2<u32> {
    var sum = value;
    var side = 0u;
    for (var reach = 1u; reach < SCANNED; reach *= 2u) {
        partial_sums[side][me] = sum;
        workgroupBarrier();
        sum += select(vec2(0u), partial_sums[side][(me - reach) % SCANNED], me >= reach);
        side ^= 1u;
    }
    return sum;
}
