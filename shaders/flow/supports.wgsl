// What holds the columns of one group in one band. Each pair is for what rests on the floor, and for
// the gas that is trapped under a roof.

struct Support {
    // The columns that hold the next band by themselves, and those that do if they are held.
    holding: vec2<u32>,
    passing: vec2<u32>,
    held: vec2<u32>,
    // Not 0 if `runs` is not blank here.
    @size(8) has_runs: u32,
}
