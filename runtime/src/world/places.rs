//! Sets of bodies, one bit to each.

/// A set of places in the list of bodies.
#[derive(Clone, Debug, Default)]
pub(crate) struct Places(Vec<u64>);

/// The positions of a word's set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (word != 0).then(|| {
            let bit = word.trailing_zeros();
            word &= word - 1;
            bit as usize
        })
    })
}

impl Places {
    #[inline]
    pub fn insert(&mut self, place: usize) {
        if self.0.len() <= place / 64 {
            self.0.resize(place / 64 + 1, 0);
        }
        self.0[place / 64] |= 1 << (place % 64);
    }

    #[inline]
    pub fn remove(&mut self, place: usize) {
        self.0.get_mut(place / 64).into_iter().for_each(|word| *word &= !(1 << (place % 64)));
    }

    pub fn words(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    /// The places in one word, which the set may then change without upsetting the walk.
    #[inline]
    pub fn in_word(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        ones(self.word(index)).map(move |bit| index * 64 + bit)
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        (0..self.words()).flat_map(|index| self.in_word(index))
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }
}
