//! What a page's address asks for.

use super::link::{KEY, admit, refusal};
use super::origin::Origin;
use crate::world::Size;
use crate::{Error, Result, names, scenes};

/// Of what a stranger has put in an address, a message repeats only so many characters.
const LONGEST_QUOTE: usize = 40;

#[derive(Debug, Default, PartialEq)]
pub struct Address {
    pub link: Option<Origin>,
    pub scene: Option<&'static str>,
    pub is_arena: bool,
    pub size: Option<Size>,
    pub seed: Option<u64>,
    pub is_paused: bool,
}

impl Address {
    /// The query and the fragment may have their `?` and `#`. Keys of other people's are passed
    /// over.
    pub fn parse(query: &str, fragment: &str) -> Result<Self> {
        Self::read(query, fragment).map_err(refusal)
    }

    fn read(query: &str, fragment: &str) -> Result<Self> {
        let link = fragment.trim_start_matches('#').strip_prefix(KEY);
        let mut address =
            Self { link: link.map(|text| Origin::Link(text.into())), ..Self::default() };
        for (key, value) in form_urlencoded::parse(query.trim_start_matches('?').as_bytes()) {
            let value: String = value.trim().chars().take(LONGEST_QUOTE).collect();
            match names::folded(&key).as_str() {
                "scene" if names::folded(&value) == "critters" => address.is_arena = true,
                "scene" => address.scene = Some(scenes::find(&names::printable(&value))?.name),
                "size" => address.size = Some(value.parse()?),
                "seed" => {
                    let invalid = |_| Error::Invalid("a seed is a whole number".into());
                    address.seed = Some(value.parse().map_err(invalid)?);
                }
                "paused" => address.is_paused = !["false", "0"].contains(&&*names::folded(&value)),
                _ => {}
            }
        }
        address.size.map_or(Ok(()), admit).map(|()| address)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::editor::link::{LONGEST, decode, encode};
    use crate::{Materials, World};

    fn follow(fragment: &str) -> Result<World> {
        let Some(Origin::Link(text)) = Address::parse("", fragment)?.link else {
            panic!("no link")
        };
        decode(&text)
    }

    #[test]
    fn a_link_holds_a_world_with_its_materials() {
        let table = Materials::from_toml("[material.'<b>']\ncolor = '#888'", "mine").unwrap();
        let mut world = World::scene("volcano", 512, 288, 1, &table).unwrap();
        world.place(0, 0, "<b>").unwrap();
        let fragment = encode(&world).unwrap();
        assert!(fragment.chars().all(|it| it.is_ascii_alphanumeric() || "-_=".contains(it)));
        for written in [format!("#{fragment}"), format!("{fragment}).")] {
            let opened = follow(&written).unwrap();
            assert_eq!((opened.hash(), opened.material_at(0, 0)), (world.hash(), Some("<b>")));
        }
    }

    /// None of these values may change, and no fixture either.
    #[test]
    fn links_that_are_out_there_mean_what_they_meant() {
        let hash = |text: &str| format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()));
        for (link, expected) in [
            (
                include_str!("../../../tests/fixtures/link-plain.txt"),
                ["0befd6a319cceec4", "e2960ef34ab2b9f0", "7fc1f4ec42b263cd"],
            ),
            (
                include_str!("../../../tests/fixtures/link-packed-1.txt"),
                ["854faff95cdceff2", "d05937bc73577cca", "ef6ad349630c3089"],
            ),
        ] {
            let world = follow(link.trim()).unwrap();
            let (base, own) = (world.materials.base(), world.materials.source());
            assert_eq!([world.hash(), hash(base), hash(own)], expected);
        }
    }

    #[test]
    fn damaged_and_oversized_links_are_refused_with_their_cause() {
        let whole = encode(&World::new(9, 9).unwrap()).unwrap();
        let noise = World::scene("rain", 1024, 1024, 1, &Materials::default()).unwrap();
        assert_eq!([noise, World::new(4097, 4096).unwrap()].each_ref().map(encode), [None, None]);
        for (outcome, cause) in [
            (follow(&whole[..whole.len() - 40]).map(drop), "cut short"),
            (follow(&format!("{whole}<p>")).map(drop), "damaged"),
            (follow(&format!("{KEY}{}", "A".repeat(LONGEST + 1))).map(drop), "at most 65,000"),
            (Address::parse("size=16384x16384", "").map(drop), "at most 4096x4096"),
            (Address::parse("scene=vulcano", "").map(drop), "volcano"),
            (Address::parse("seed=-1", "").map(drop), "whole number"),
        ] {
            let error = outcome.unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn an_address_is_read_as_people_type_it() {
        let size = Some(Size { width: 2048, height: 1152 });
        assert_eq!(
            Address::parse("?Scene=Rain%20Cycle&size=2048%C3%971152&utm_source=x&paused", "#top")
                .unwrap(),
            Address { scene: Some("rain_cycle"), size, is_paused: true, ..Address::default() }
        );
    }
}
