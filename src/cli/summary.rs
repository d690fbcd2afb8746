//! What `run` says of a world: one line, or one JSON object.

use serde_json::{Map, Value, json};

use crate::instruments::rounded;
use crate::{Probe, TemperatureSummary, World};

pub fn as_json(world: &World, probes: &[Probe]) -> Value {
    let summary = |(name, it): (String, TemperatureSummary)| {
        (name, json!({ "min": it.min, "mean": rounded(it.mean), "max": it.max }))
    };
    let reading = |probe: &Probe| (probe.name.clone(), json!(probe.read(world).map(rounded)));
    json!({
        "width": world.width(),
        "height": world.height(),
        "tick": world.tick,
        "counts": world.counts(),
        "balls": world.balls.len(),
        "in_flight": world.in_flight(),
        "hash": world.hash(),
        "temperatures": Map::from_iter(world.temperatures().into_iter().map(summary)),
        "collapse": world.settings.collapse,
        "air": world.air_summary(),
        "edges": world.edges(),
        "probes": Map::from_iter(probes.iter().map(reading)),
    })
}

pub fn as_line(world: &World) -> String {
    let (counts, balls) = (world.counts(), world.balls.len());
    let mut contents = Vec::from_iter(counts.iter().map(|(name, count)| format!("{count} {name}")));
    contents.extend((balls > 0).then(|| format!("{balls} balls")));
    contents.push(format!("hash {}", world.hash()));
    format!("{} at tick {}: {}", world.size, world.tick, contents.join(", "))
}
