//! Reads and writes the elements of a typed array, as JavaScript does.

use std::cell::Cell;

use super::numbers::int;

#[derive(Clone, Copy)]
pub enum Element {
    Int8,
    Uint8,
    Uint8Clamped,
    Int16,
    Uint16,
    Int32,
    Uint32,
    Float32,
    Float64,
}

impl Element {
    /// That of the class called `name`.
    pub fn of(name: &str) -> Option<Self> {
        Some(match name {
            "Int8Array" => Self::Int8,
            "Uint8Array" => Self::Uint8,
            "Uint8ClampedArray" => Self::Uint8Clamped,
            "Int16Array" => Self::Int16,
            "Uint16Array" => Self::Uint16,
            "Int32Array" => Self::Int32,
            "Uint32Array" => Self::Uint32,
            "Float32Array" => Self::Float32,
            "Float64Array" => Self::Float64,
            _ => return None,
        })
    }
}

pub struct Elements<'b> {
    pub element: Element,
    pub bytes: &'b [Cell<u8>],
}

impl Elements<'_> {
    /// Gives nothing where JavaScript gives `undefined`.
    #[inline]
    pub fn load(&self, index: f64) -> Option<f64> {
        Some(match self.element {
            Element::Int8 => i8::from_ne_bytes(self.read(index)?).into(),
            Element::Uint8 | Element::Uint8Clamped => u8::from_ne_bytes(self.read(index)?).into(),
            Element::Int16 => i16::from_ne_bytes(self.read(index)?).into(),
            Element::Uint16 => u16::from_ne_bytes(self.read(index)?).into(),
            Element::Int32 => i32::from_ne_bytes(self.read(index)?).into(),
            Element::Uint32 => u32::from_ne_bytes(self.read(index)?).into(),
            Element::Float32 => f32::from_ne_bytes(self.read(index)?).into(),
            Element::Float64 => f64::from_ne_bytes(self.read(index)?),
        })
    }

    /// Does nothing if there is no such element.
    #[inline]
    pub fn store(&self, index: f64, value: f64) {
        match self.element {
            Element::Int8 | Element::Uint8 => self.write(index, [int(value) as u8]),
            Element::Uint8Clamped => self.write(index, [value.round_ties_even() as u8]),
            Element::Int16 | Element::Uint16 => {
                self.write(index, (int(value) as u16).to_ne_bytes())
            }
            Element::Int32 | Element::Uint32 => self.write(index, int(value).to_ne_bytes()),
            Element::Float32 => self.write(index, (value as f32).to_ne_bytes()),
            Element::Float64 => self.write(index, value.to_ne_bytes()),
        }
    }

    fn cells<const SIZE: usize>(&self, index: f64) -> Option<&[Cell<u8>; SIZE]> {
        let whole = index as u32;
        self.bytes.as_chunks().0.get(whole as usize).filter(|_| f64::from(whole) == index)
    }

    fn read<const SIZE: usize>(&self, index: f64) -> Option<[u8; SIZE]> {
        Some(self.cells(index)?.each_ref().map(Cell::get))
    }

    fn write<const SIZE: usize>(&self, index: f64, bytes: [u8; SIZE]) {
        if let Some(cells) = self.cells::<SIZE>(index) {
            cells.iter().zip(bytes).for_each(|(cell, byte)| cell.set(byte));
        }
    }
}
