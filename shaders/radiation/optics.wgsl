// What the cells of each word are to a ray.

struct Optics {
    stops: u32,
    // Those whose temperature a ray changes.
    yields: u32,
    radiates: u32,
}

@resource var<storage, read_write> optics: array<Optics>;
