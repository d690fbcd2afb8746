//! One `[material.NAME]` table, and the keys of it that name no other material.

use std::sync::LazyLock;

use super::document::Node;
use super::{Kind, Look, Material, OwnKeys, layers, likeness};
use crate::systems::{self, sweeps};
use crate::{Result, names};

/// Those that belong to no system.
const COMMON_KEYS: &[&str] = &[
    "like",
    "description",
    "label",
    "symbol",
    "color",
    "glow",
    "clear",
    "section",
    "hidden",
    "kind",
    "density",
    "groups",
    "indestructible",
];

pub static KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    COMMON_KEYS.iter().chain(systems::all().flat_map(|system| system.keys)).copied().collect()
});

const KINDS: &[(&str, Kind)] = &[
    ("solid", Kind::Solid),
    ("powder", Kind::Powder),
    ("liquid", Kind::Liquid),
    ("gas", Kind::Gas),
];

const MAX_NAME: usize = 64;

pub struct Entry {
    pub name: String,
    pub keys: Node,
    /// The user's file made it, and did not only change it.
    pub by_user: bool,
    /// The folded names of what it is `like`, nearest first.
    pub models: Vec<String>,
}

impl Entry {
    pub fn list(document: &Node) -> Result<Vec<Self>> {
        let known: &[&str] =
            if document.by_user { &["material"] } else { &["material", "group", "kind"] };
        let tables = document.allow(known)?.optional("material", Node::members)?;
        tables.unwrap_or_default().iter().map(Self::new).collect()
    }

    fn new(table: &Node) -> Result<Self> {
        let name = table.key.trim();
        if !(1..=MAX_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
            return Err(table.error(format!("a name has 1 to {MAX_NAME} printable characters")));
        }
        if table.members().is_err() && KEYS.contains(&name) {
            return Err(table.error("a material starts with a line like [material.clay]"));
        }
        let keys = table.allow(&KEYS)?.clone();
        Ok(Self { name: name.to_owned(), keys, by_user: table.by_user, models: Vec::new() })
    }

    pub fn is_named(&self, name: &str) -> bool {
        names::folded(&self.name) == names::folded(name)
    }

    /// Whether a rule of the user's, or else a built-in one, means it by `name`.
    pub fn answers_to(&self, name: &str, by_user: bool) -> bool {
        self.is_named(name) || !by_user && self.is_named(&layers::displaced_name(name))
    }

    pub fn merge(&mut self, mut newer: Self) {
        if newer.keys.unless_cleared("like").is_some() {
            self.keys.retain(|key| key == "color" || likeness::IDENTITY.contains(&key));
        }
        newer.keys.inherit(&self.keys);
        self.keys = newer.keys;
    }

    pub fn groups(&self) -> Result<Vec<String>> {
        self.keys.list("groups").iter().map(|node| node.text().map(names::folded)).collect()
    }

    /// `kinds` has default keys for each kind.
    pub fn keys_with_defaults(&self, kind: Kind, kinds: &[Node]) -> Node {
        let mut keys = self.keys.clone();
        let is_own = |it: &&Node| KINDS.contains(&(it.key.as_str(), kind));
        kinds.iter().filter(is_own).for_each(|defaults| keys.inherit(defaults));
        keys
    }

    /// The material, as yet without its symbol and all that names another.
    pub fn material(&self, kinds: &[Node]) -> Result<Material> {
        let keys = &self.keys;
        let stated_kind = keys.optional("kind", |node| node.choice("kind", KINDS))?;
        let movement = sweeps::keys::read(keys, stated_kind)?;
        let unstated = if movement.tries.is_empty() { Kind::Solid } else { Kind::Powder };
        let kind = stated_kind.unwrap_or(unstated);
        let (section, usual_density) = match kind {
            Kind::Solid => ("Solids", 2500.0),
            Kind::Powder if movement.sweep() == Some(super::Sweep::Rise) => ("Gases", 2.0),
            Kind::Powder => ("Powders", 1500.0),
            Kind::Liquid => ("Liquids", 1000.0),
            Kind::Gas => ("Gases", 1.0),
        };
        let density = keys.optional("density", |node| node.number(0.0..=1e6))?;
        let density = (density.unwrap_or(usual_density) * 1000.0).round() as u32;
        let mut material = Material {
            name: self.name.clone(),
            description: keys.optional("description", Node::line)?.unwrap_or_default(),
            label: keys.optional("label", Node::line)?.unwrap_or_default(),
            section: keys.optional("section", Node::line)?.unwrap_or_else(|| section.into()),
            is_hidden: keys.flag_or("hidden", false)?,
            look: look(keys, kind)?,
            groups: self.groups()?,
            kind,
            density,
            settling_density: density,
            movement,
            ..Material::default()
        };
        let own = OwnKeys { stated: keys, with_defaults: self.keys_with_defaults(kind, kinds) };
        systems::all().try_for_each(|system| (system.read_keys)(&own, &mut material))?;
        Ok(material)
    }
}

fn look(keys: &Node, kind: Kind) -> Result<Look> {
    let node = keys.require("color")?;
    let colors = match node.items() {
        [dark, light] => [color(dark)?, color(light)?],
        [only] => {
            let spread = if kind == Kind::Liquid { 0.03 } else { 0.1 };
            let base = color(only)?;
            [1.0 - spread, 1.0 + spread].map(|gain| base.map(|c| (f32::from(c) * gain) as u8))
        }
        _ => return Err(node.expected("one colour, or a dark and a light one")),
    };
    let glow = keys.optional("glow", |node| node.fraction(255))?.unwrap_or(0) as u8;
    let is_clear = keys.flag_or("clear", false)?;
    Ok(Look { colors, glow, is_clear })
}

fn color(node: &Node) -> Result<[u8; 3]> {
    let text = node.text()?.trim();
    let digits: Option<Vec<u8>> =
        text.trim_start_matches('#').chars().map(|c| c.to_digit(16).map(|d| d as u8)).collect();
    match digits.as_deref() {
        Some(&[r, g, b]) => Ok([r * 17, g * 17, b * 17]),
        Some(digits @ [_, _, _, _, _, _]) => {
            Ok(std::array::from_fn(|i| digits[2 * i] * 16 + digits[2 * i + 1]))
        }
        _ => Err(node.expected("a colour like \"#b0aaa0\"")),
    }
}
