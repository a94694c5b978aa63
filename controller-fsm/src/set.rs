use core::marker::PhantomData;

/// An enum of at most 32 plain variants.
pub(crate) trait Member: Copy {
    fn index(self) -> u8;
}

/// Some of an enum's variants, a bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Set<T>(u32, PhantomData<T>);

impl<T: Member> Set<T> {
    pub(crate) const EMPTY: Self = Self(0, PhantomData);

    #[inline(always)]
    pub(crate) fn matching(members: &[T], mut wanted: impl FnMut(T) -> bool) -> Self {
        members.iter().fold(Self::EMPTY, |set, &member| set.with(member, wanted(member)))
    }

    #[inline(always)]
    pub(crate) fn from_bits(bits: u32) -> Self {
        Self(bits, PhantomData)
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u32 {
        self.0
    }

    /// Adds `member` if it is `wanted`.
    #[inline(always)]
    pub(crate) fn with(self, member: T, wanted: bool) -> Self {
        Self(self.0 | u32::from(wanted) << member.index(), PhantomData)
    }

    #[inline(always)]
    pub(crate) fn has(self, member: T) -> bool {
        self.0 & 1 << member.index() != 0
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, member: T) {
        *self = self.with(member, true);
    }

    /// Returns whether it was in the set.
    #[inline(always)]
    pub(crate) fn remove(&mut self, member: T) -> bool {
        let was_in = self.has(member);
        self.0 &= !(1 << member.index());
        was_in
    }

    #[inline(always)]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0, PhantomData)
    }

    pub(crate) fn subsets(self) -> impl Iterator<Item = Self> + Clone {
        (0..=self.0).filter(move |bits| bits & !self.0 == 0).map(|bits| Self(bits, PhantomData))
    }
}

impl<T: Member> Default for Set<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// The places of the bits that are set, lowest first.
#[inline]
pub(crate) fn members(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
