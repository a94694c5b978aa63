/// A place in a drawing, in pixels from its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

impl Point {
    pub(crate) fn towards(self, other: Self, share: f32) -> Self {
        Self { x: self.x + (other.x - self.x) * share, y: self.y + (other.y - self.y) * share }
    }

    pub(crate) fn distance(self, other: Self) -> f32 {
        // Not `hypot`, whose last bit differs between platforms.
        let Self { x, y } = self - other;
        (x * x + y * y).sqrt()
    }

    pub(super) fn max(self, other: Self) -> Self {
        Self { x: self.x.max(other.x), y: self.y.max(other.y) }
    }

    /// One pixel long, and at a right angle to the way from here to `other`.
    pub(super) fn normal_to(self, other: Self) -> Self {
        Self { x: self.y - other.y, y: other.x - self.x } * (1.0 / self.distance(other).max(0.01))
    }

    pub(super) fn distance_to_segment(self, [from, to]: [Self; 2]) -> f32 {
        let (along, offset) = (to - from, self - from);
        let length = (along.x * along.x + along.y * along.y).max(0.01);
        let share = (offset.x * along.x + offset.y * along.y) / length;
        self.distance(from.towards(to, share.clamp(0.0, 1.0)))
    }
}

impl std::ops::Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl std::ops::Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl std::ops::Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

fn is_left_of([from, to]: [Point; 2], point: Point) -> bool {
    (to.x - from.x) * (point.y - from.y) > (to.y - from.y) * (point.x - from.x)
}

/// Whether it is neither level nor upright.
pub(super) fn is_slanted([from, to]: [Point; 2]) -> bool {
    (from.x - to.x).abs() > 0.5 && (from.y - to.y).abs() > 0.5
}

pub(super) fn segments_cross(one: [Point; 2], other: [Point; 2]) -> bool {
    is_left_of(one, other[0]) != is_left_of(one, other[1])
        && is_left_of(other, one[0]) != is_left_of(other, one[1])
}

/// An upright rectangle in a drawing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub(crate) min: Point,
    pub(crate) max: Point,
}

impl Rect {
    pub(crate) fn around(centre: Point, size: Point) -> Self {
        Self { min: centre, max: centre }.grown(size.x / 2.0, size.y / 2.0)
    }

    pub(crate) fn at(min: Point, size: Point) -> Self {
        Self { min, max: min + size }
    }

    /// The smallest that holds them all.
    pub(super) fn holding(points: &[Point]) -> Self {
        points.iter().map(|&at| Self { min: at, max: at }).reduce(Self::union).unwrap_or_default()
    }

    pub(super) fn moved(self, by: Point) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub(super) fn size(self) -> Point {
        self.max - self.min
    }

    pub(super) fn contains(self, point: Point) -> bool {
        self.overlaps(Self { min: point, max: point })
    }

    pub(super) fn encloses(self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    /// The point in it that is nearest to `point`.
    pub(super) fn nearest(self, point: Point) -> Point {
        Point { x: point.x.min(self.max.x), y: point.y.min(self.max.y) }.max(self.min)
    }

    pub(super) fn meets_segment(self, segment @ [a, b]: [Point; 2]) -> bool {
        let Self { min, max } = self;
        let is_beside = (a.x <= min.x && b.x <= min.x)
            || (a.x >= max.x && b.x >= max.x)
            || (a.y <= min.y && b.y <= min.y)
            || (a.y >= max.y && b.y >= max.y);
        let splits = |one, other| is_left_of(segment, one) != is_left_of(segment, other);
        !is_beside
            && (splits(min, max) || splits(Point { x: max.x, ..min }, Point { x: min.x, ..max }))
    }

    pub(crate) fn grown(self, x: f32, y: f32) -> Self {
        Self {
            min: Point { x: self.min.x - x, y: self.min.y - y },
            max: Point { x: self.max.x + x, y: self.max.y + y },
        }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: Point { x: self.min.x.min(other.min.x), y: self.min.y.min(other.min.y) },
            max: Point { x: self.max.x.max(other.max.x), y: self.max.y.max(other.max.y) },
        }
    }

    pub(crate) fn centre(self) -> Point {
        self.min.towards(self.max, 0.5)
    }

    pub(crate) fn width(self) -> f32 {
        self.max.x - self.min.x
    }

    pub(crate) fn height(self) -> f32 {
        self.max.y - self.min.y
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
    }
}
