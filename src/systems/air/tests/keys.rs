//! The keys, and their defaults.

use crate::Materials;
use crate::materials::Aero;

fn aero(keys: &str) -> crate::Result<Aero> {
    let table =
        Materials::from_toml(&format!("[material.own]\ncolor = '#888'\n{keys}"), "own.toml")?;
    Ok(table.get(table.id("own")?).aero.clone())
}

#[test]
fn defaults_follow_from_kind_and_density() {
    let of = |keys| aero(keys).unwrap();
    assert!(of("").is_airtight && !of("airtight = false").is_airtight);
    assert!(!of("blows = { toward = 'Down' }").is_airtight);
    assert!(of("kind = 'gas'\ndensity = 0.2").lift > of("kind = 'gas'").lift);
    assert!(of("kind = 'gas'\nmoves = 'down'\ndensity = 3").lift < 0);
    let blown_at = |keys| of(keys).blown_at.unwrap();
    assert!(blown_at("kind = 'powder'\ndensity = 200") < blown_at("kind = 'powder'"));
    for keys in
        ["kind = 'liquid'", "like = 'sand'", "like = 'bubble'", "like = 'dust'\nblown_at = false"]
    {
        assert!(of(keys).blown_at.is_none() && !of(keys).stirs(), "{keys}");
    }
    assert!(of("like = 'steam'").source.is_some() && of("like = 'blast'").source.is_some());
    assert_eq!(of("like = 'steam'\nexpands = false").source, None);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (keys, words) in [
        ("blown_at = 1", "needs a material with moves"),
        ("airtight = true\nkind = 'gas'", "needs a material with no moves"),
        ("airtight = true\nlift = 0.5", "cannot be `airtight`"),
        ("blows = { speed = 1 }", "needs the key `toward`"),
        ("blows = { toward = 'up', speed = 9 }", "from 0 to 4"),
        ("expands = { rate = 1 }\ndraws = { rate = 1 }", "does not go with"),
        ("draws = { rate = 1, down_to = 5 }", "from -100 to 0"),
        ("above_pressure = { pressure = 5, into = 'stem' }", "did you mean"),
    ] {
        let message = aero(keys).unwrap_err().to_string();
        assert!(message.contains(words) && message.contains('3'), "{message}");
    }
}
