//! What a material does in a circuit, and the keys that say so.

use crate::Result;
use crate::materials::{Draft, EMPTY, Entry, Glossary, Id, Node};

pub const KEYS: &[&str] =
    &["conducts", "crosses", "supplies", "powered", "unpowered", "pressed", "released"];

const MAX_PERIOD: u32 = 60_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    None,
    Conductor,
    /// Conducts along its row and along its column, and not from one to the other.
    Crossing,
    Source(Supply),
    /// Takes power, and passes none on.
    Consumer,
}

/// A source is on while any cell of its patch senses something, or if it is inverted, while none
/// does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Supply {
    /// It senses the first half of every so many ticks, unless this is 0.
    pub period: u32,
    /// The ids that it senses next to it, sorted.
    pub touching: Vec<Id>,
    /// It senses a neighbour that is warmer than itself.
    pub feels_warmth: bool,
    pub is_inverted: bool,
    pub only_conductors: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Electric {
    pub role: Role,
    /// Sources or consumers that touch are one patch if this is the same, as for a lamp and a lit
    /// lamp.
    pub family: Id,
    /// What it becomes with power, and without.
    pub powered: Option<Id>,
    pub unpowered: Option<Id>,
    /// What it becomes when it is clicked, and when the button goes up again.
    pub pressed: Option<Id>,
    pub released: Option<Id>,
}

impl Electric {
    pub fn supply(&self) -> Option<&Supply> {
        if let Role::Source(supply) = &self.role { Some(supply) } else { None }
    }

    pub fn conducts(&self) -> bool {
        matches!(self.role, Role::Conductor | Role::Crossing)
    }

    /// Whether two cells that touch are of one net, or of one patch.
    pub fn joins(&self, other: &Self) -> bool {
        match (&self.role, &other.role) {
            (Role::Source(_), Role::Source(_)) | (Role::Consumer, Role::Consumer) => {
                self.family == other.family
            }
            _ => self.conducts() && other.conducts(),
        }
    }

    pub fn forms(&self) -> impl Iterator<Item = Id> + use<> {
        self.powered.into_iter().chain(self.unpowered)
    }

    /// Whether a click does anything to it.
    #[cfg(feature = "wgpu-30")]
    pub fn is_control(&self) -> bool {
        self.pressed.or(self.released).is_some()
    }

    /// Whether a world that has it needs its nets. Without a source, a lit lamp must still go out.
    pub fn needs_nets(&self) -> bool {
        self.supply().is_some() || self.unpowered.is_some()
    }
}

pub fn resolve(draft: &mut Draft) -> Result<()> {
    let Draft { ref mut table, owners, glossary, .. } = *draft;
    // A loaded cloner goes by the blank one.
    let blank = |id: Id, entry: &Entry| glossary.id_of(entry).unwrap_or(id);
    for ((id, entry), material) in (1..).zip(owners).zip(&mut table[1..]) {
        material.electric = read(blank(id, entry), &entry.keys, glossary)?;
    }
    for id in 1..table.len() {
        let Electric { family, unpowered, .. } = table[id].electric;
        let comes_back = |&off: &Id| table[usize::from(off)].electric.powered == Some(family);
        table[id].electric.family = unpowered.filter(comes_back).unwrap_or(family);
    }
    Ok(())
}

fn read(id: Id, keys: &Node, glossary: &Glossary) -> Result<Electric> {
    let form = |key| {
        let node = keys.unless_cleared(key);
        node.map(|it| glossary.material(it)).transpose().map(|it| it.filter(|&form| form != id))
    };
    let (powered, unpowered) = (form("powered")?, form("unpowered")?);
    let supply = keys.optional("supplies", |node| supply(node, glossary))?.flatten();
    let (conducts, crosses) = (keys.flag_or("conducts", false)?, keys.flag_or("crosses", false)?);
    let stated = [
        ("supplies", supply.is_some()),
        ("crosses", crosses),
        ("conducts", conducts && !crosses),
        ("powered", powered.is_some()),
        ("unpowered", unpowered.is_some()),
    ];
    let mut stated = stated.into_iter().filter(|it| it.1).filter_map(|(key, _)| keys.get(key));
    if let (Some(one), Some(other)) = (stated.next(), stated.next())
        && (supply.is_some() || crosses)
    {
        let message = format!("`{}` does not go with `{}`", one.key, other.key);
        return Err(if other.by_user { other } else { one }.error(message));
    }
    let role = match supply {
        Some(supply) => Role::Source(supply),
        None if crosses => Role::Crossing,
        None if conducts => Role::Conductor,
        None if powered.or(unpowered).is_some() => Role::Consumer,
        None => Role::None,
    };
    let (pressed, released) = (form("pressed")?, form("released")?);
    let family = if role == Role::None { EMPTY } else { id };
    Ok(Electric { role, family, powered, unpowered, pressed, released })
}

fn supply(node: &Node, glossary: &Glossary) -> Result<Option<Supply>> {
    if let Ok(supplies) = node.flag() {
        return Ok(supplies.then(|| Supply { is_inverted: true, ..Supply::default() }));
    }
    node.members().map_err(|_| node.expected("true, false, or a table like { period = 60 }"))?;
    node.allow(&["period", "touching", "except", "warmer", "inverted", "only_conductors"])?;
    let period = node.optional("period", |node| node.whole(2..=MAX_PERIOD))?.unwrap_or(0);
    let (feels_warmth, is_inverted) =
        (node.flag_or("warmer", false)?, node.flag_or("inverted", false)?);
    let touching = glossary.set(node.list("touching"), node.list("except"))?;
    if let Some(named) = node.get("touching").filter(|it| it.by_user && touching.is_empty()) {
        return Err(named.error("`touching` leaves nothing to sense"));
    }
    let has_condition = period > 0 || feels_warmth || node.get("touching").is_some();
    if let Some(except) = node.get("except").filter(|_| node.get("touching").is_none()) {
        return Err(except.error("`except` needs `touching`, which may be \"anything\""));
    }
    if !has_condition && (is_inverted || node.get("only_conductors").is_none()) {
        return Err(
            node.error("`supplies` needs `period`, `touching` or `warmer`, or may be just true")
        );
    }
    Ok(Some(Supply {
        period,
        touching,
        feels_warmth,
        is_inverted: is_inverted || !has_condition,
        only_conductors: node.flag_or("only_conductors", false)?,
    }))
}
