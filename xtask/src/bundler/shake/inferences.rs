//! What holds from the start, and what follows from several facts together.

use super::analysis::Analysis;
use super::effects::Effects;
use super::fact::{Fact, MemberUse, needed_by};
use super::header::Header;
use super::rules::InferenceRules;
use crate::bundler::resolve::Space;
use crate::bundler::syntax::{MAIN, NodeId, Path};
use crate::bundler::tree::{Call, Kind, Syntax, Tree};
use itertools::Itertools;
use syn::{Item, ItemImpl};

pub fn rules(analysis: &Analysis) -> InferenceRules {
    let tree = analysis.tree;
    let mut writer = RuleWriter { analysis, rules: InferenceRules::default() };

    let root = tree.roots[&MAIN];
    let main = analysis.names.resolve(root, &Path::single("main".into()), Space::Value);
    let is_fragment = tree.graph.fragment.is_some();
    writer.rules.axioms.push(if is_fragment { Fact::Whole(root) } else { Fact::Live(root) });
    writer.rules.axioms.extend(main.iter().flat_map(needed_by));

    for (id, node) in tree.iter() {
        match &node.kind {
            Kind::Code(syntax) => writer.add_code(id, syntax),
            Kind::Call(call) => writer.add_call(id, call),
            // Its macros come from a crate that the judge has, so no name is known to lead here.
            Kind::Import(_)
                if node.has_attribute("macro_use") && !analysis.names.is_resolved(id) =>
            {
                writer.rules.add([Fact::Live(node.scope)], Fact::Live(id));
            }
            _ => {}
        }
    }
    writer.rules
}

struct RuleWriter<'a> {
    analysis: &'a Analysis<'a>,
    rules: InferenceRules,
}

impl RuleWriter<'_> {
    /// A call that was not expanded may define anything, an impl of `Drop` included.
    fn add_call(&mut self, id: NodeId, call: &Call) {
        let Analysis { tree, names, uses, .. } = self.analysis;
        let Some(container) = tree.container(id) else { return };
        let is_named = |name| call.call.path.segments.last().is_some_and(|last| last.ident == name);
        let is_macro_rules = |callee: &NodeId| matches!(tree[*callee].kind, Kind::Macro(_));
        let is_bundled = uses.callees(id).iter().any(is_macro_rules);
        // What `thread_local!` defines is known, so it stays only if that is used.
        if uses.expanded_by(id).is_some() || is_named("thread_local") && !is_bundled {
            return;
        }
        match tree[container].item() {
            Some(Item::Impl(item)) => {
                let header = Header::of(names, container, item);
                self.add_if_impl_applies(id, &header.needs, Fact::Whole(id));
                for implemented in header.traits {
                    self.rules.add([Fact::Live(id)], Fact::Whole(implemented));
                }
            }
            None if is_named("global_asm") => self.rules.axioms.push(Fact::Whole(id)),
            None if is_bundled => self.add_if_impl_applies(id, &[], Fact::Whole(id)),
            _ => self.rules.add([Fact::Live(container)], Fact::Whole(id)),
        }
    }

    fn add_code(&mut self, id: NodeId, syntax: &Syntax) {
        self.add_effects(id, syntax);
        match syntax {
            Syntax::Item(Item::Impl(item)) if item.trait_.is_some() => {
                self.add_trait_impl(id, item)
            }
            Syntax::Item(Item::Impl(item)) => self.add_inherent_impl(id, item),
            Syntax::Item(Item::Trait(_)) => self.add_trait(id),
            Syntax::Item(Item::Verbatim(_)) => self.rules.axioms.push(Fact::Live(id)),
            _ => {}
        }
    }

    /// Code that nothing names stays for what it gives the linker, or for the impls inside it.
    fn add_effects(&mut self, id: NodeId, syntax: &Syntax) {
        let (names, effects) = (self.analysis.names, Effects::of(syntax));
        if effects.is_for_linker {
            self.rules.axioms.push(Fact::Live(id));
        }
        if effects.may_hide_impls {
            self.add_if_impl_applies(id, &[], Fact::Live(id));
        }
        for item in effects.non_local_impls() {
            self.add_if_impl_applies(id, &Header::of(names, id, item).needs, Fact::Live(id));
        }
    }

    fn add_trait(&mut self, id: NodeId) {
        for (member, syntax) in members(self.analysis.tree, id) {
            if syntax.is_associated_type() {
                self.rules.add([Fact::Live(id)], Fact::Live(member));
            } else {
                self.add_member(&[Fact::Bound(id)], member, syntax, MemberUse::OnAnyType);
            }
        }
    }

    fn add_inherent_impl(&mut self, id: NodeId, item: &ItemImpl) {
        let header = Header::of(self.analysis.names, id, item);
        let applies = self.premises_of_impl(id, &header.needs);
        let by_path = header.self_type.map_or(MemberUse::OnAnyType, MemberUse::OnType);
        for (member, syntax) in members(self.analysis.tree, id) {
            self.add_member(&applies, member, syntax, by_path);
        }
    }

    /// Each member stays or goes with its declaration in the trait, if that is in the bundle.
    fn add_trait_impl(&mut self, id: NodeId, item: &ItemImpl) {
        let Analysis { tree, names, index, .. } = self.analysis;
        let header = Header::of(names, id, item);
        self.add_if_impl_applies(id, &header.needs, Fact::Live(id));
        for (member, syntax) in members(tree, id) {
            let name = syntax.name().unwrap_or_default();
            let declared = header.traits.iter().flat_map(|&owner| index.members_of(owner, &name));
            let declarations = declared.map(|entry| entry.member).collect_vec();
            if declarations.is_empty() {
                self.rules.add([Fact::Live(id)], Fact::Live(member));
            }
            for declaration in declarations {
                self.rules.add(all_live(&[id, declaration]), Fact::Live(member));
                self.rules.add([Fact::Live(member)], Fact::Whole(declaration));
            }
        }
    }

    /// By the orphan rule, each impl is for a type or a trait of its own crate. So even one whose
    /// header is unknown cannot matter while nothing of that crate is live.
    fn premises_of_impl(&self, at: NodeId, needs: &[NodeId]) -> Vec<Fact> {
        let tree = self.analysis.tree;
        all_live(needs).chain([Fact::Live(tree.roots[&tree[at].krate])]).collect()
    }

    fn add_if_impl_applies(&mut self, at: NodeId, needs: &[NodeId], conclusion: Fact) {
        self.rules.add(self.premises_of_impl(at, needs), conclusion);
    }

    /// Given `premises`, a member is live once some use of its name could mean it.
    fn add_member(&mut self, premises: &[Fact], id: NodeId, syntax: &Syntax, by_path: MemberUse) {
        let (krate, name) = (self.analysis.tree[id].krate, syntax.name().unwrap_or_default());
        let as_method = syntax.arity().into_iter().flatten().map(MemberUse::Method);
        for usage in as_method.chain([by_path, MemberUse::Unknown]) {
            let wanted = Fact::MemberWantedOf(krate, name.as_str().into(), usage);
            self.rules.add(premises.iter().cloned().chain([wanted]), Fact::Live(id));
        }
    }
}

fn all_live(nodes: &[NodeId]) -> impl Iterator<Item = Fact> {
    nodes.iter().copied().map(Fact::Live)
}

/// The members of an impl or a trait, with those that macro calls make.
fn members<'a>(tree: &'a Tree, container: NodeId) -> impl Iterator<Item = (NodeId, &'a Syntax)> {
    tree.descendants(container).filter_map(|id| Some((id, tree[id].syntax()?)))
}
