//! What a probe measures, and how that is written as text.

use std::fmt;
use std::str::FromStr;

use super::{MAX_NAME_LENGTH, require};
use crate::materials::{EMPTY, Id};
use crate::names::{choose, folded, one_line, printable};
use crate::world::{MAX_SIDE, Rect, Size};
use crate::{Error, Materials, Result, World};

/// The largest rectangle whose cells are copied to the host for each reading.
const MAX_COPIED_CELLS: usize = 1024 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Temperature,
    Pressure,
    Wind,
    Level,
    Count,
    Power,
    X,
    Y,
}

impl Quantity {
    pub const ALL: [Self; 8] = {
        use Quantity::*;
        [Temperature, Pressure, Wind, Level, Count, Power, X, Y]
    };

    pub fn name(self) -> &'static str {
        match self {
            Self::Temperature => "temperature",
            Self::Pressure => "pressure",
            Self::Wind => "wind",
            Self::Level => "level",
            Self::Count => "count",
            Self::Power => "power",
            Self::X => "x",
            Self::Y => "y",
        }
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::Temperature => "°C",
            Self::Pressure => "kPa",
            Self::Wind => "cells a tick",
            Self::Level | Self::Count | Self::X | Self::Y => "cells",
            Self::Power => "on or off",
        }
    }

    /// A reading with its unit.
    #[cfg(feature = "app")]
    pub fn spelt(self, reading: f64) -> String {
        match self {
            Self::Power => if reading > 0.0 { "on" } else { "off" }.into(),
            Self::Count => format!("{reading} {}", self.unit()),
            Self::Wind => format!("{reading:.2} {}", self.unit()),
            _ => format!("{reading:.1} {}", self.unit()),
        }
    }

    pub fn takes_material(self) -> bool {
        !matches!(self, Self::Pressure | Self::Wind | Self::Power)
    }

    /// Whether the host works it out from a copy of the cells. The GPU sums up the others.
    pub fn is_copied(self) -> bool {
        matches!(self, Self::Pressure | Self::Wind | Self::Level)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Measure {
    pub quantity: Quantity,
    /// None is any material.
    pub material: Option<String>,
    /// None is the whole world.
    pub area: Option<Rect>,
}

impl Measure {
    pub fn area_in(&self, size: Size) -> Rect {
        let area = self.area.unwrap_or(size.rect()).clipped(size);
        // At a point, a level is that of the liquid over it.
        let is_gauge = self.quantity == Quantity::Level && area.size().cells() == 1;
        if is_gauge { Rect { top: 0, ..area } } else { area }
    }

    /// Whether it can be read in a world of that size.
    pub fn fits(&self, size: Size) -> bool {
        let cells = self.area_in(size).size().cells();
        cells > 0 && (cells <= MAX_COPIED_CELLS || !self.quantity.is_copied())
    }

    /// Whether it looks at the cells of each id. A cloner has several.
    pub fn ids(&self, materials: &Materials) -> Vec<bool> {
        let named = self.material.as_ref().map(|name| materials.id(name).ok());
        let is_meant = |id| named.is_none_or(|named| named == Some(materials.unloaded(id)));
        (0..materials.all().len() as Id).map(|id| id != EMPTY && is_meant(id)).collect()
    }

    pub fn check(&self, size: Size, materials: &Materials) -> Result<()> {
        if let Some(name) = &self.material {
            let material = materials.get(materials.id(name)?);
            let has_level = self.quantity != Quantity::Level || material.is_liquid();
            require(has_level, format!("`{}` is no liquid, so it has no level", material.name))?;
        }
        let shown = printable(&self.to_string());
        let is_inside = self.area_in(size).size().cells() > 0;
        require(is_inside, format!("`{shown}` lies outside the {size} world"))?;
        let quantity = self.quantity.name();
        require(
            self.fits(size),
            format!("{quantity} is read over at most {MAX_COPIED_CELLS} cells"),
        )
    }
}

fn parse_area(text: &str) -> Option<Rect> {
    let number = |it: &str| it.trim().parse().ok().filter(|&it: &u32| it <= MAX_SIDE);
    match text.split(',').map(number).collect::<Option<Vec<_>>>()?[..] {
        [x, y] => Some(Rect::sized((x as i32, y as i32), (1, 1))),
        [x, y, width, height] if width > 0 && height > 0 => {
            Some(Rect::sized((x as i32, y as i32), (width, height)))
        }
        _ => None,
    }
}

impl FromStr for Measure {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let malformed = || {
            Error::Invalid(
                "a probe looks like temperature:X,Y, count:MATERIAL, level:X,Y,WIDTH,HEIGHT or \
                 count:MATERIAL@X,Y,WIDTH,HEIGHT"
                    .into(),
            )
        };
        let (quantity, subject) = text.split_once(':').ok_or_else(malformed)?;
        let quantities = Quantity::ALL.map(|it| (it.name(), it));
        let quantity = choose("quantity", quantity, &quantities).map_err(Error::Invalid)?;
        let (material, area) = match subject.rsplit_once('@') {
            Some((material, area)) => (Some(material), Some(area)),
            None if subject.contains(',') => (None, Some(subject)),
            None => (Some(subject), None),
        };
        let area = area.map(|area| parse_area(area).ok_or_else(malformed)).transpose()?;
        match material.map(folded) {
            Some(name) if name.is_empty() => Err(malformed()),
            Some(_) if !quantity.takes_material() => Err(Error::Invalid(format!(
                "{0} is read at a place, as in {0}:X,Y, and not of a material",
                quantity.name()
            ))),
            material => Ok(Self { quantity, material, area }),
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let place = self.area.map(|area| match area.size() {
            Size { width: 1, height: 1 } => format!("{},{}", area.left, area.top),
            Size { width, height } => format!("{},{},{width},{height}", area.left, area.top),
        });
        let parts = Vec::from_iter(self.material.iter().cloned().chain(place));
        write!(out, "{}:{}", self.quantity.name(), parts.join("@"))
    }
}

/// Reads one number from a world, such as the temperature at a point.
///
/// It parses from text like `temperature:10,20` or `count:steam`, which is then also its name.
#[derive(Clone, Debug, PartialEq)]
pub struct Probe {
    pub(crate) name: String,
    pub(crate) measure: Measure,
    pub(crate) is_plotted: bool,
}

impl Probe {
    /// One with a name of its own.
    pub fn new(name: &str, measure: &str) -> Result<Self> {
        let is_short = |text: &str| text.chars().count() <= MAX_NAME_LENGTH;
        let too_long = format!("a probe and its name have at most {MAX_NAME_LENGTH} characters");
        require(is_short(name) && is_short(measure), too_long)?;
        let measure = measure.parse()?;
        require(!one_line(name).is_empty(), "a probe needs a name".into())?;
        Ok(Self { name: name.into(), measure, is_plotted: true })
    }

    /// What heads its column in a [`Log`](crate::Log).
    pub fn name(&self) -> &str {
        &self.name
    }

    /// That of its readings, such as `°C`.
    pub fn unit(&self) -> &'static str {
        self.measure.quantity.unit()
    }

    /// Fails if the world lacks its material, or its place lies outside.
    pub fn check(&self, world: &World) -> Result<()> {
        self.measure.check(world.size, &world.materials)
    }
}

impl FromStr for Probe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::new(text, text)
    }
}
