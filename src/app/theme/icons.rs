//! The icons in use, which are Lucide's. The build cuts its font down to these.

macro_rules! icons {
    ($($name:ident),*) => {
        #[allow(unused_imports, reason = "the build script needs only the list")]
        pub use lucide_icons::Icon::{$($name),*};

        #[allow(dead_code, reason = "the build script reads it")]
        pub const ALL: &[lucide_icons::Icon] = &[$($name),*];
    };
}

icons! {
    Blocks, BowArrow, Bug, ChartLine, ChevronDown, Circle, Ellipsis, Eraser, Eye, Fan, Flame, Gauge,
    Grid2x2, HandGrab, Hash, Heart, Hourglass, ListOrdered, Images, Info, LayoutGrid, Maximize, Menu, Move, Orbit,
    PaintBucket, Paintbrush, Pause, Pipette, Play, Redo2, Ruler, Share2, Slash, Snowflake, SprayCan,
    Square, SquareDashed, Stamp, Star, StarOff, StepBack, StepForward, Thermometer, Tornado, Trash, Type,
    Undo2, Weight, Wind, Zap
}
