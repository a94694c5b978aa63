//! Takes a character through each of its moves, and records what its scripts tell the animator.

use controller_fsm::State;

use super::controls::PATIENCE;
use super::driver::Driver;
use crate::binding::{Moves, Sample};
use crate::graph::{Graph, Kind};

pub(super) struct Tour<'a> {
    pub(super) driver: Driver<'a>,
    graph: &'a Graph,
    pub(super) samples: Vec<Sample>,
}

impl<'a> Tour<'a> {
    pub(super) fn take(driver: Driver<'a>, graph: &'a Graph, moves: &Moves) -> Self {
        let mut tour = Self { driver, graph, samples: Vec::new() };
        tour.steer(0.0, 10).steer(1.0, 30).steer(0.0, 40).steer(-1.0, 30).steer(0.0, 40);
        if moves.can_jump {
            tour.jump().wait(20).land(30);
            tour.steer(1.0, 20).jump().wait(15).land(20).drop(25).land(20).steer(0.0, 30);
            // A press late in a fall tells a jump from the key for it.
            tour.drop(20).steer(-1.0, 20).steer(0.0, 10).jump().wait(20).land(30);
            tour.jump().wait(10).jump().wait(20).land(30);
        }
        if moves.config.jump.coyote_time > 0.0 {
            tour.drop(3).jump().wait(10).land(30);
        }
        if moves.config.dash.enabled {
            tour.steer(1.0, 10).dash().steer(1.0, 40).steer(0.0, 20);
        }
        tour
    }

    fn wait(&mut self, ticks: usize) -> &mut Self {
        for _ in 0..ticks {
            self.driver.tick();
            let animator = &self.driver.simulation.animator;
            let values =
                self.graph.parameters.iter().enumerate().map(|(index, parameter)| match parameter
                    .kind
                {
                    Kind::Trigger => animator.writes[index].is_set_this_tick.into(),
                    _ => animator.values[index],
                });
            let shown = (0..self.graph.layers.len()).map(|layer| animator.shown(layer)).collect();
            self.samples.push(Sample {
                reading: self.driver.reading,
                values: values.collect(),
                shown,
                asked: animator.asked.clone(),
            });
        }
        self
    }

    fn wait_while(&mut self, state: State) -> &mut Self {
        for _ in 0..PATIENCE {
            if self.driver.state() == state {
                self.wait(1);
            }
        }
        self
    }

    fn steer(&mut self, axis: f32, ticks: usize) -> &mut Self {
        self.driver.held.axis = axis;
        self.wait(ticks)
    }

    /// Holds the key to the top of the jump.
    fn jump(&mut self) -> &mut Self {
        self.driver.held.jump = true;
        self.wait(6).wait_while(State::Jump).driver.held.jump = false;
        self
    }

    fn dash(&mut self) -> &mut Self {
        self.driver.held.dash = true;
        self.wait(6).wait_while(State::Dashing).driver.held.dash = false;
        self
    }

    fn drop(&mut self, ticks: usize) -> &mut Self {
        self.driver.simulation.set_ground(false);
        self.wait(ticks)
    }

    fn land(&mut self, ticks: usize) -> &mut Self {
        self.driver.simulation.set_ground(true);
        self.wait(ticks)
    }
}
