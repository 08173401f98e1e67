//! Rows or columns of a grid, packed so that a search reads 64 cells at once.

/// One bit a cell, set where it is blocked. A blocked border lies around the whole, so a scan always stops.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Lines {
    words_per_line: usize,
    words: Vec<u64>,
}

impl Lines {
    pub fn blocked(count: i32, length: i32) -> Lines {
        let words_per_line = length as usize / 64 + 2;
        Lines { words_per_line, words: vec![u64::MAX; words_per_line * (count as usize + 2)] }
    }

    #[inline]
    fn word(&self, line: i32, along: i32) -> usize {
        (line + 1) as usize * self.words_per_line + along as usize / 64
    }

    pub fn set(&mut self, line: i32, along: i32, blocked: bool) {
        let (word, bit) = (self.word(line, along), along % 64);
        self.words[word] = self.words[word] & !(1 << bit) | u64::from(blocked) << bit;
    }

    #[inline]
    fn window(&self, line: i32, along: i32) -> u64 {
        let word = self.word(line, along);
        ((u128::from(self.words[word + 1]) << 64 | u128::from(self.words[word])) >> (along & 63)) as u64
    }

    /// Runs along `line` from `start` to the first cell that is blocked, or beside which a way has just opened.
    /// Gives that cell, and whether it is blocked.
    #[inline]
    pub fn scan(&self, line: i32, start: i32) -> (i32, bool) {
        let mut along = start;
        loop {
            let [left, here, right] = [line - 1, line, line + 1].map(|line| self.window(line, along));
            let stops = here | left << 1 & !left | right << 1 & !right;
            if stops != 0 {
                let offset = stops.trailing_zeros();
                return (along + offset as i32, here >> offset & 1 == 1);
            }
            along += 63;
        }
    }
}
