//! The hooks that a runner has loaded, and which of them a call is to meet.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::hook::Hook;
use super::protocol::{HookId, Script, Segment};
use crate::call::{Call, Failure, Phase};
use crate::sop::{Policy, Sop};

const MAX_REMEMBERED_TOOLS: usize = 4096;

/// Hooks that judge a call together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HookSet(usize);

pub struct Hooks {
    pub all: Vec<Hook>,
    pub workspace_id: String,
    may_share: bool,
    sets: Vec<Set>,
    /// So that an SOP in several sets is compiled once.
    by_sop: HashMap<*const Sop, HookId>,
}

#[derive(Default)]
struct Set {
    members: Vec<HookId>,
    /// For each phase, by tool name.
    applicable: [HashMap<Option<String>, Rc<[HookId]>>; Phase::ALL.len()],
}

impl Hooks {
    pub fn new(workspace_id: &str, may_share: bool) -> Self {
        Self {
            all: Vec::new(),
            workspace_id: workspace_id.to_owned(),
            may_share,
            sets: Vec::new(),
            by_sop: HashMap::new(),
        }
    }

    pub fn add_set(&mut self, members: Vec<HookId>) -> HookSet {
        self.sets.push(Set { members, ..Set::default() });
        HookSet(self.sets.len() - 1)
    }

    /// `None` for a standard SOP.
    pub fn add(&mut self, policy: &Policy, text: Option<Arc<str>>) -> Option<HookId> {
        let key = policy.sop().ok().filter(|_| text.is_none()).map(Arc::as_ptr);
        if let Some(known) = key.and_then(|key| self.by_sop.get(&key)) {
            return Some(*known);
        }
        let id = self.all.len();
        self.all.push(Hook::new(policy, text)?);
        self.by_sop.extend(key.map(|key| (key, id)));
        Some(id)
    }

    pub fn members(&self, set: HookSet) -> impl Iterator<Item = &Hook> {
        self.sets[set.0].members.iter().map(|&hook| &self.all[hook])
    }

    pub fn script(&self, hook: HookId) -> Result<&Script, &Failure> {
        self.all[hook].script(self.may_share)
    }

    pub fn applicable(&mut self, set: HookSet, call: &Call) -> Rc<[HookId]> {
        let Set { members, applicable } = &mut self.sets[set.0];
        let known = &mut applicable[call.phase() as usize];
        if let Some(hooks) = known.get(&call.tool_name) {
            return Rc::clone(hooks);
        }
        if known.len() == MAX_REMEMBERED_TOOLS {
            known.clear();
        }
        let hooks = members
            .iter()
            .copied()
            .filter(|&hook| self.all[hook].applies_to(call.phase(), call.tool_name.as_deref()));
        Rc::clone(known.entry(call.tool_name.clone()).or_insert(hooks.collect()))
    }

    /// Turns the hooks of each call into the calls of each hook.
    pub fn segments(&self, hooks_of_calls: impl Iterator<Item = Rc<[HookId]>>) -> Vec<Segment> {
        let mut segments = Vec::new();
        let mut positions = vec![None; self.all.len()];
        for (call, hooks) in (0..=u8::MAX).zip(hooks_of_calls) {
            for &hook in hooks.iter() {
                let position = *positions[hook].get_or_insert_with(|| {
                    segments.push(Segment { hook, calls: Vec::new(), is_retry: false });
                    segments.len() - 1
                });
                segments[position].calls.push(call);
            }
        }
        segments
    }
}
