//! An update of a Godot 4 machine: answer requests, play the clip, then follow transitions for as long
//! as any holds. Held to the real engine, step for step, by the tests.

use std::time::Duration;

use super::cursor::{Cursor, Fade, Machine, ROUNDING, seconds, wrapped};
use super::status::{Requests, Status};
use super::stepper::{Moves, Stepper};
use super::timing::Timing;
use super::travel::Traveller;
use crate::graph::{From, GroupId, Nesting, NodeKind, StateId, To, TransitionId};

/// Where to put a clip, instead of advancing it.
type Seek = Option<Duration>;
const REWIND: Seek = Some(Duration::ZERO);

/// A transition to take, and the one whose settings it runs with.
#[derive(Clone, Copy)]
struct Choice {
    id: TransitionId,
    settings: TransitionId,
    target: StateId,
}

/// One machine's part in an update.
#[derive(Clone, Copy)]
pub(super) struct Chain<'a> {
    stepper: &'a Stepper<'a>,
    values: &'a [f64],
    dt: Duration,
    group: GroupId,
    /// It is Grouped, and is its parent's current state, so it borrows the parent's transitions.
    borrows: bool,
    /// It only asks what would happen, and moves no clip.
    is_trial: bool,
}

impl<'a> Chain<'a> {
    pub(super) fn step(
        stepper: &'a Stepper<'a>,
        values: &'a [f64],
        dt: Duration,
        cursor: &mut Cursor,
        moves: &mut Moves,
    ) {
        let root =
            Self { stepper, values, dt, group: GroupId::ROOT, borrows: false, is_trial: false };
        root.run(cursor, REWIND.filter(|_| cursor.machine.status == Status::Unstarted), moves);
    }

    /// A seek to zero is the machine's parent asking it to begin again.
    fn run(self, cursor: &mut Cursor, seek: Seek, moves: &mut Moves) -> Timing {
        let timing = if self.prepare(cursor, seek, moves) {
            self.advance(cursor, seek, moves)
        } else {
            Timing::NONE
        };
        let requests = &mut cursor.machine.requests;
        *requests = Requests { travel: requests.travel, ..Requests::NONE };
        timing
    }

    /// Begins again if asked, and answers requests. Returns whether the machine plays in this update.
    fn prepare(self, cursor: &mut Cursor, seek: Seek, moves: &mut Moves) -> bool {
        let layer = self.stepper.layer;
        let traveller = Traveller { layer, group: self.group };
        if seek == REWIND {
            let has_ended = layer[cursor.state()].kind == NodeKind::End && cursor.fade.is_none();
            let resumes = layer[self.group].nesting == Nesting::Resumes
                && cursor.machine.status == Status::Playing;
            if has_ended || !resumes {
                if !traveller.is_grouped() {
                    cursor.machine.path.clear();
                }
                traveller.release_groups(cursor);
                traveller.begin(cursor);
            }
            (cursor.machine.rewind, cursor.machine.placed) = (true, true);
        }
        let machine = &mut *cursor.machine;
        if machine.requests.stop {
            (machine.status, machine.requests) = (Status::Stopped, Requests::NONE);
            machine.path.clear();
            return false;
        }
        let has_both = machine.requests.start.and(machine.requests.travel).is_some();
        if has_both && machine.status != Status::Playing {
            return false;
        }
        moves.teleported |= traveller.answer(cursor);
        true
    }

    fn advance(self, cursor: &mut Cursor, seek: Seek, moves: &mut Moves) -> Timing {
        let layer = self.stepper.layer;
        if std::mem::take(&mut cursor.machine.placed) {
            cursor.drop_fade();
            cursor.machine.left_behind = Timing::NONE;
            let mut timing = self.preview(cursor, true);
            self.follow(cursor, &mut timing, moves);
        }

        let rewind = if std::mem::take(&mut cursor.machine.rewind) { REWIND } else { seek };
        let mut timing = self.play(cursor, false, rewind, moves);
        if let Some(Fade { rewind, .. }) = cursor.fade {
            let rewind = if rewind { REWIND } else { seek };
            cursor.machine.left_behind = self.play(cursor, true, rewind, &mut Moves::default());
        }
        if let Some(fade) = &mut cursor.fade {
            let passed = if seek.is_some() { Duration::ZERO } else { self.dt };
            (fade.left, fade.rewind) = (fade.left.saturating_sub(passed), false);
            if fade.left <= ROUNDING || (seek.is_none() && self.supposes_over(fade.left)) {
                cursor.drop_fade();
                cursor.machine.left_behind = Timing::NONE;
            }
        }

        let is_ending =
            self.follow(cursor, &mut timing, moves) || layer[cursor.state()].kind == NodeKind::End;
        let has_no_way_on =
            layer[self.group].nesting == Nesting::Resumes && self.leaving(cursor).is_empty();
        if !(is_ending || has_no_way_on) {
            return Timing { endless: true, ..timing };
        }
        let left_behind = cursor.machine.left_behind;
        let outlasts = cursor.fade.is_some()
            && self.stepper.either(
                left_behind.remaining(false).saturating_add(ROUNDING) >= timing.remaining(false),
            );
        if outlasts { left_behind } else { timing }
    }

    /// Advances the current state's clip, or that of the state fading out.
    fn play(self, cursor: &mut Cursor, fading: bool, seek: Seek, moves: &mut Moves) -> Timing {
        let layer = self.stepper.layer;
        let head = match &mut cursor.fade {
            Some(fade) if fading => &mut fade.from,
            _ => &mut cursor.current,
        };
        let node = &layer[head.state];
        if let NodeKind::Machine(group) = node.kind {
            let borrows = layer[group].nesting == Nesting::Grouped && !fading && !self.is_trial;
            let chain = Self { group, borrows, ..self };
            return if self.is_trial {
                chain.run(&mut chain.blank_copy(cursor), seek, &mut Moves::default())
            } else {
                chain.run(cursor.inner_mut(layer, group), seek, moves)
            };
        }
        let (length, loops) =
            (seconds(self.stepper.length(head.state)), node.motion.loops == Some(true));
        let time = seek.unwrap_or(head.time + self.dt);
        let position = if loops { wrapped(time, length) } else { time.min(length) };
        if !self.is_trial {
            head.time = position;
        }
        Timing {
            position,
            left: length - position,
            loops,
            wraps: time + self.dt + ROUNDING >= length,
            endless: false,
        }
    }

    /// What playing the current state would give, without playing it.
    fn preview(self, cursor: &mut Cursor, rewind: bool) -> Timing {
        let trial = Self { is_trial: true, ..self };
        trial.play(cursor, false, REWIND.filter(|_| rewind), &mut Moves::default())
    }

    /// The engine tries a nested machine out on a copy that keeps its clips' positions, but is back at
    /// Start and has been asked nothing.
    fn blank_copy(self, parent: &Cursor) -> Cursor {
        let start = self.stepper.layer[self.group].default.unwrap_or(parent.state());
        let mut copy = parent.inner(self.group).cloned().unwrap_or_else(|| Cursor::at(start));
        copy.switch(start);
        let Machine { parked, inner, .. } = std::mem::replace(&mut *copy.machine, Machine::new());
        (copy.machine.parked, copy.machine.inner) = (parked, inner);
        copy
    }

    fn leaving(self, cursor: &Cursor) -> &'a [TransitionId] {
        match cursor.machine.stranded {
            Some(_) => &[],
            None => self.stepper.layer.leaving(From::State(cursor.state())),
        }
    }

    /// The next transition of a travel, or else the best that holds. It is the only candidate, even
    /// while it has to wait.
    fn choose(self, cursor: &Cursor) -> Option<Choice> {
        let layer = self.stepper.layer;
        let choices = self.leaving(cursor).iter().filter_map(|&id| {
            let settings = if self.borrows { layer.settings_of(id) } else { id };
            let To::State(target) = layer[id].to else { return None };
            (!layer[settings].muted).then_some(Choice { id, settings, target })
        });
        if let Some(&next) = cursor.machine.path.last() {
            return choices.into_iter().find(|choice| choice.target == next);
        }
        let mut open = choices.filter(|choice| {
            (self.borrows && layer.opens_group(choice.id))
                || self.stepper.is_open(choice.settings, self.values)
        });
        if !self.borrows {
            return open.next();
        }
        // A borrowed priority upsets the layer's order.
        open.min_by(|a, b| {
            let by_priority = layer[a.settings].cost.total_cmp(&layer[b.settings].cost);
            by_priority.then(layer[b.id].listed.cmp(&layer[a.id].listed))
        })
    }

    /// Whether neither a fade nor At End holds the choice back. `next()` lifts both, once.
    fn may_go(self, cursor: &mut Cursor, choice: Choice, timing: Timing) -> bool {
        let (layer, source) = (self.stepper.layer, cursor.state());
        if std::mem::take(&mut cursor.machine.requests.next) {
            let Some(group) = layer.grouped(source) else { return true };
            cursor.inner_mut(layer, group).machine.requests.next = true;
            cursor.drop_fade();
            cursor.machine.left_behind = Timing::NONE;
        }
        let settings = &layer[choice.settings];
        let blend = seconds(self.stepper.blend_length(choice.settings, source));
        let waits = settings.exit_time.is_some()
            && layer[source].kind != NodeKind::Start
            && !self.ends_within(timing, settings.breaks_loop, blend);
        cursor.fade.is_none() && !waits
    }

    fn ends_within(self, timing: Timing, breaks_loop: bool, blend: Duration) -> bool {
        let left = timing.remaining(breaks_loop);
        let may_end = left != Duration::MAX && (timing.loops || !timing.position.is_zero());
        left <= blend + ROUNDING || (may_end && self.supposes_over(left - blend))
    }

    /// A trial moves no clip, so what it waits for may never come.
    fn supposes_over(self, left: Duration) -> bool {
        self.stepper.supposes(Some(left).filter(|_| !self.is_trial))
    }

    /// Returns whether the last transition considered leads to End.
    fn follow(self, cursor: &mut Cursor, timing: &mut Timing, moves: &mut Moves) -> bool {
        let layer = self.stepper.layer;
        let (first, mut entered) = (cursor.state(), Vec::new());
        let mut rewinds_source = false;
        while let Some(choice @ Choice { target, .. }) = self.choose(cursor) {
            let to_end = layer[target].kind == NodeKind::End;
            let goes = self.may_go(cursor, choice, *timing);
            if !goes || target == first || entered.contains(&target) {
                return to_end;
            }
            entered.push(target);
            moves.route.push(choice.id);
            cursor.machine.path.pop();

            let left = seconds(self.stepper.blend_length(choice.settings, cursor.state()));
            if left.is_zero() && cursor.machine.rewind {
                self.play(cursor, false, REWIND, &mut Moves::default());
            }
            // On the way to End, this is left as the hop before set it.
            rewinds_source = if to_end { rewinds_source } else { cursor.machine.rewind };
            let fade =
                Fade { by: choice.settings, from: cursor.current, left, rewind: rewinds_source };
            cursor.switch(target);
            cursor.fade = (!left.is_zero()).then_some(fade);
            if to_end {
                return true;
            }
            let settings = &layer[choice.settings];
            (cursor.machine.rewind, cursor.machine.left_behind) = (settings.resets, *timing);
            if settings.syncs {
                let position =
                    Some(timing.position).filter(|&at| self.stepper.either(at > ROUNDING));
                self.play(cursor, false, position.or(REWIND), &mut Moves::default());
            }
            *timing = self.preview(cursor, settings.resets);
            if cursor.fade.is_some() {
                break;
            }
        }
        false
    }
}
