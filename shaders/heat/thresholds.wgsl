// Compares all the temperatures of a pair with one. They are in steps.

#import gpu/sums
#import reactions/masks

fn warmer_than(steps: Pair, threshold: u32) -> PairMask {
    let planes = filled_with(threshold);
    return PairMask(greater(steps.left, planes), greater(steps.right, planes));
}

fn colder_than(steps: Pair, threshold: u32) -> PairMask {
    let planes = filled_with(threshold);
    return PairMask(greater(planes, steps.left), greater(planes, steps.right));
}
