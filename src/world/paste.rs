//! Copying part of a world as an *excerpt*, and the edits that lay an excerpt into a world.

use super::{Cell, Change, Edit, Field, Mask, Over, Rect, Region, Size, Slots, World};
use crate::{Error, Result};

impl Region {
    /// A small world with only its cells and what they carry.
    pub(crate) fn into_cells(self) -> World {
        let Self { area, cells, mut fields, materials } = self;
        fields.retain(Field::is_carried);
        World { fields, ..World::of_cells(area.size(), cells, &materials) }
    }

    /// The same with its coarse fields too.
    pub(crate) fn into_excerpt(self) -> Result<World> {
        let mut coarse = Vec::new();
        for (field, stored) in &self.fields.0 {
            if field.is_coarse() && stored.iter().any(|&it| it != 0) {
                let (padded, (left, top)) = self.on_nodes_of(field, self.area)?;
                let (dx, dy) = (self.area.left - left, self.area.top - top);
                let cropped = padded.rearranged(self.area.size(), |(x, y)| (x + dx, y + dy))?;
                coarse.extend(cropped.fields.0);
            }
        }
        let mut excerpt = self.into_cells();
        excerpt.fields.0.extend(coarse);
        Ok(excerpt)
    }
}

/// An excerpt on its way into an area of a world. Its empty cells change nothing.
pub struct Paste<'a> {
    pub excerpt: &'a World,
    pub area: Rect,
    pub over: Over,
    /// Those of the world.
    pub size: Size,
    pub slots: &'a Slots,
}

impl Paste<'_> {
    /// The edits for its cells and for its coarse fields.
    pub fn edits(&self) -> Result<Vec<Edit>> {
        let Self { excerpt, area, over, size, slots } = *self;
        let mut masks: Vec<Option<Mask>> = vec![None; excerpt.materials.all().len()];
        for (y, row) in area.rows().zip(excerpt.rows()) {
            for (x, cell) in area.columns().zip(row).filter(|(_, cell)| !cell.is_empty()) {
                let mask = &mut masks[usize::from(cell.id())];
                mask.get_or_insert_with(|| Mask::new(area, size)).insert((x, y));
            }
        }
        let paint = |(id, mask)| {
            let name = &excerpt.materials.get(id).name;
            let missing = || {
                Error::Invalid(format!("cannot paste: this world does not have the same `{name}`"))
            };
            let material = slots.materials.counterpart(&excerpt.materials, id);
            Ok(Edit::Paint { mask, material: material.ok_or_else(missing)?, over })
        };
        let paints = (0..).zip(masks).filter_map(|(id, mask)| Some((id, mask?))).map(paint);
        let coarse = Field::all().filter(|field| field.is_coarse() && self.concerns(field));
        paints.chain(coarse.map(|field| self.set_nodes(field))).collect()
    }

    fn concerns(&self, field: &Field) -> bool {
        self.excerpt.has_values(field) || self.slots.fields.contains(&field)
    }

    fn set_nodes(&self, field: &'static Field) -> Result<Edit> {
        let all = field.nodes_of(self.area);
        let (nodes, padded) = (all.clipped(field.nodes(self.size)), field.cells_of(all));
        let (dx, dy) = (self.area.left - padded.left, self.area.top - padded.top);
        let aligned = self.excerpt.rearranged(padded.size(), |(x, y)| (x - dx, y - dy))?;
        let parts = |(x, y)| aligned.node(field, (x - all.left, y - all.top));
        let values = nodes.points().flat_map(|it| parts(it).into_iter().take(field.parts()));
        Ok(Edit::SetNodes { field, nodes, values: values.collect() })
    }

    /// The carried fields that `edits` alone may leave wrong. If there are none, the area need not
    /// be read back.
    pub fn carried_fields(&self, edits: &[Edit]) -> Vec<&'static Field> {
        let painted = || edits.iter().flat_map(Edit::materials);
        let starts_with = |field: &Field| {
            painted().any(|id| (field.fresh)(self.slots.materials.get(id)) != field.blank)
        };
        Field::carried().filter(|field| self.concerns(field) || starts_with(field)).collect()
    }

    /// The edits that give what `edits` paint the excerpt's values of a carried field. `old` is the
    /// area before them. They go bit by bit, up from 0, so there are few however many values there
    /// are.
    pub fn corrections(&self, field: &'static Field, edits: &[Edit], old: &Region) -> Vec<Edit> {
        let blank = Mask::new(self.area, self.size);
        let (mut wrong, mut bits) = (blank.clone(), vec![blank; field.bits as usize]);
        for edit in edits {
            let Edit::Paint { mask, material, .. } = edit else { continue };
            let fresh = (field.fresh)(old.materials.get(*material));
            for at @ (x, y) in mask.points() {
                let Some(id) = old.get(at).map(Cell::id).filter(|&id| self.over.allows(id)) else {
                    continue;
                };
                let wanted = self.excerpt.value(field, (x - self.area.left, y - self.area.top));
                if wanted != fresh || id == *material && wanted != old.value(field, at) {
                    wrong.insert(at);
                    let set = (0..).zip(&mut bits).filter(|(bit, _)| wanted >> bit & 1 == 1);
                    set.for_each(|(_, mask)| mask.insert(at));
                }
            }
        }
        let additions = (0..).zip(bits).map(|(bit, mask)| (mask, Change::By(1 << bit)));
        let all = [(wrong, Change::To(0))].into_iter().chain(additions);
        let needed = all.filter(|(mask, _)| mask.words().next().is_some());
        let edit = |(mask, change)| Edit::Change { field, mask, change, over: Over::Anything };
        needed.map(edit).collect()
    }
}
