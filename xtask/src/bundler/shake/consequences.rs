//! What follows from one fact alone.

use super::{Fact, How, Shaker, std_traits, uses};
use crate::bundler::link::{Found, Names, Space, Target};
use crate::bundler::tree::{Call, Form, Kind, NodeId, Syntax};
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap, HashSet};
use syn::Item;

/// Lookups that the whole tree must be read for.
#[derive(Default)]
pub struct Index {
    /// For each name, the traits that have such a member, with the member.
    trait_members: HashMap<String, Vec<(NodeId, NodeId)>>,
    /// The other names that each trait is imported under.
    trait_aliases: HashMap<NodeId, BTreeSet<String>>,
    /// The names that standard traits are imported under.
    std_trait_names: BTreeSet<String>,
    /// Modules that bind names which cannot be listed: by a glob of `std`, or an unexpanded macro.
    obscure: HashSet<NodeId>,
}

impl Index {
    pub fn new(names: &Names) -> Self {
        let (tree, mut index) = (names.tree, Self::default());
        for (id, node) in tree.nodes.iter().enumerate() {
            match &node.kind {
                Kind::Code(syntax @ Syntax::Trait(_)) => {
                    if let (Some(name), Some(owner)) = (syntax.name(), tree.container(id)) {
                        index.trait_members.entry(name).or_default().push((owner, id));
                    }
                }
                Kind::Import(import) => {
                    let Some(name) = import.name() else { continue };
                    for found in names.import_targets(id, Space::Type) {
                        match found.target {
                            Target::Std(own) if std_traits::is_trait(&own) => {
                                index.std_trait_names.insert(name.clone())
                            }
                            Target::Node(it) => {
                                index.trait_aliases.entry(it).or_default().insert(name.clone())
                            }
                            _ => false,
                        };
                    }
                }
                Kind::Call(Call { rules: None, .. }) if !uses::is_std_call(node) => {
                    index.obscure.insert(node.scope);
                }
                _ => {}
            }
        }
        loop {
            let leaking = names
                .all_globs()
                .filter(|&glob| index.leaks(names, glob))
                .map(|glob| tree[glob].scope);
            let new = leaking.filter(|module| !index.obscure.contains(module)).collect_vec();
            if new.is_empty() {
                return index;
            }
            index.obscure.extend(new);
        }
    }

    fn leaks(&self, names: &Names, glob: NodeId) -> bool {
        names
            .opened(glob)
            .iter()
            .any(|it| it.node().is_none_or(|module| self.obscure.contains(&module)))
    }

    pub fn members_named(&self, owner: NodeId, name: &str) -> impl Iterator<Item = NodeId> {
        let all = self.trait_members.get(name).map_or(&[][..], Vec::as_slice);
        // Sorted by trait, since nodes are numbered in order.
        let from = all.partition_point(|(it, _)| *it < owner);
        all[from..].iter().take_while(move |(it, _)| *it == owner).map(|(_, member)| *member)
    }
}

impl Shaker<'_> {
    pub(super) fn consequences(
        &self,
        fact: &Fact,
        folded: &HashSet<NodeId>,
        facts: &mut Vec<Fact>,
    ) {
        let (tree, names) = (self.tree, self.names);
        match fact {
            &Fact::Live(id) => {
                facts.extend(tree[id].parent.map(Fact::Live));
                match &tree[id].kind {
                    Kind::Code(_) => facts.extend(self.uses.of(id).iter().cloned()),
                    Kind::Call(call) if call.form == Form::Folded || folded.contains(&id) => {
                        facts.push(Fact::Whole(id))
                    }
                    _ => {}
                }
            }
            &Fact::Whole(id) => {
                facts.push(Fact::Live(id));
                facts.extend(tree[id].children.iter().map(|&child| Fact::Whole(child)));
                match &tree[id].kind {
                    Kind::Call(call) if call.form != Form::Unfolded => {
                        facts.extend(self.uses.of(id).iter().cloned())
                    }
                    Kind::Import(_) => {
                        let found = Space::ALL
                            .into_iter()
                            .flat_map(|space| names.import_targets(id, space));
                        facts.extend(
                            found
                                .filter(|it| !uses::is_proc_macro(tree, it))
                                .flat_map(|it| uses::steps(&it)),
                        );
                    }
                    _ => {}
                }
            }
            &Fact::Inhabited(module) => facts.push(Fact::Blind(module)),
            &Fact::Blind(module) => {
                for &glob in
                    names.globs_in(module).iter().filter(|&&glob| self.index.leaks(names, glob))
                {
                    facts.push(Fact::Whole(glob));
                    facts
                        .extend(names.opened(glob).iter().filter_map(Found::node).map(Fact::Blind));
                }
            }
            Fact::CallFrom(module, name, how) => {
                facts.push(Fact::CallInto(tree[*module].krate, name.clone(), *how));
                self.call_traits_in_scope(*module, name, *how, facts);
            }
            Fact::CallInto(krate, name, how) => {
                let dependencies = tree.graph.crates[*krate].dependencies.values();
                let loaded = dependencies.filter(|it| tree.roots.contains_key(it));
                facts.extend(loaded.map(|&it| Fact::CallInto(it, name.clone(), *how)));
            }
            Fact::Bound(_) | Fact::Added(..) | Fact::MacroUsed(..) => {}
        }
    }

    /// A trait in scope takes part in resolving a call, whether or not any code names it.
    fn call_traits_in_scope(&self, module: NodeId, name: &str, how: How, facts: &mut Vec<Fact>) {
        let (tree, index) = (self.tree, &self.index);
        let in_scope = |name: &String| self.names.in_scope(module, name, Space::Type);
        for &(owner, member) in index.trait_members.get(name).into_iter().flatten() {
            let (Kind::Code(syntax), Some(Item::Trait(definition))) =
                (&tree[member].kind, tree[owner].item())
            else {
                continue;
            };
            if matches!(how, How::Method(count) if !syntax.arity().is_some_and(|it| it.contains(&count)))
            {
                continue;
            }
            let own_name = crate::bundler::tokens::name_of(&definition.ident);
            let names =
                index.trait_aliases.get(&owner).into_iter().flatten().chain([&own_name]).unique();
            for found in names.flat_map(in_scope).filter(|it| it.node() == Some(owner)) {
                facts.extend(uses::steps(&found));
                facts.push(Fact::Live(member));
            }
        }
        for found in index.std_trait_names.iter().flat_map(in_scope) {
            if matches!(&found.target, Target::Std(own) if std_traits::may_have(own, name)) {
                facts.extend(uses::steps(&found));
            }
        }
    }
}
