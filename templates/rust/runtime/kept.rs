//! Holds what is made while a value is written, for as long as its tape borrows from it.

use std::any::Any;
use std::cell::OnceCell;

/// The end of a list that grows through shared references.
#[derive(Default)]
pub struct Kept(OnceCell<Box<(Box<dyn Any>, Kept)>>);

impl Kept {
    /// Gives the value back as a reference, and the new end.
    pub fn keep<T: 'static>(&self, value: T) -> (&T, &Self) {
        let (kept, end) = &**self.0.get_or_init(|| Box::new((Box::new(value), Self::default())));
        (kept.downcast_ref().expect("values are only kept at the end"), end)
    }
}

/// One link at a time, as there may be millions.
impl Drop for Kept {
    #[inline]
    fn drop(&mut self) {
        while let Some(mut link) = self.0.take() {
            self.0 = std::mem::take(&mut link.1.0);
        }
    }
}
