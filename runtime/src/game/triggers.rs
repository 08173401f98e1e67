//! What a match keeps of its triggers from round to round, and tells a debugger.

use super::Match;
use crate::Ticks;
use crate::mechanics::{MechanicSet, triggers};

impl Match {
    pub(super) fn carry_triggers_over(&mut self, mut before: MechanicSet) {
        if let Some((now, before)) = self.mechanics.triggers_mut().zip(before.triggers_mut()) {
            now.inherit(before);
        }
    }

    /// From now on, notes each time that a trigger fires or fails to. It changes nothing in the match.
    pub fn trace_triggers(&mut self) {
        self.is_traced = true;
        self.mechanics.triggers_mut().into_iter().for_each(|triggers| triggers.keep_a_trace());
        self.finale.iter_mut().for_each(|finale| finale.game.trace_triggers());
    }

    /// What its triggers have done so far, and what their variables hold. A finale's follow, once it has begun.
    pub fn trigger_report(&self) -> triggers::Report {
        let mut report = self.mechanics.triggers().map(|triggers| triggers.report(&self.world)).unwrap_or_default();
        if let Some(finale) = self.finale.as_ref().map(|finale| finale.game.trigger_report()) {
            report.triggers.extend(finale.triggers);
            report.variables.extend(finale.variables);
            report.roles.extend(finale.roles);
            report.trace.extend(finale.trace);
        }
        report
    }

    /// The tick of the latest line of the trace.
    pub fn last_traced(&self) -> Option<Ticks> {
        let in_the_finale = self.finale.as_ref().and_then(|finale| finale.game.last_traced());
        in_the_finale.or_else(|| self.mechanics.triggers()?.last_traced())
    }

    /// How often each of its own triggers has fired.
    pub fn trigger_counts(&self) -> impl Iterator<Item = triggers::Count> {
        self.mechanics.triggers().into_iter().flat_map(|triggers| triggers.counts())
    }
}
