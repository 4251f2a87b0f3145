//! Takes out of the graph each crate that the judge has in a form that will do.
//!
//! The later stages then find no crate of that name, and leave its paths alone, as they do `std`.

use super::binary::JudgeCrate;
use super::graph::{Crate, Graph, Origin};
use crate::bundler::syntax::{CrateId, MAIN, tokens};
use crate::system::reach::reachable;
use cargo_metadata::semver::VersionReq;
use cargo_metadata::{Dependency, DependencyKind};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CrateChoices {
    /// The packages that the bundle's code may use, by the names of their libraries.
    pub left_out: BTreeMap<String, String>,
    /// Those, and the judge's packages that they depend on.
    pub needed_packages: BTreeSet<String>,
    /// The other packages that the binary depends on. Where the judge has one of the same name,
    /// this says why it will not do.
    pub inlined: BTreeMap<String, Option<String>>,
}

impl CrateChoices {
    /// The packages that are left out, and that the code in `source` names.
    pub fn packages_named_in(&self, source: &str) -> Vec<&str> {
        if self.left_out.is_empty() {
            return Vec::new();
        }
        let words = tokens::words(source.parse().unwrap_or_default());
        let named = self.left_out.iter().filter(|(library, _)| words.contains(*library));
        named.map(|(_, package)| package.as_str()).collect()
    }
}

pub fn leave_out(graph: &mut Graph, offered: &[JudgeCrate]) -> CrateChoices {
    let mut judges_own = BTreeMap::new();
    for (index, krate) in graph.crates.iter().enumerate() {
        let is_published =
            krate.package.source.as_ref().is_some_and(|source| source.is_crates_io());
        let offer = offered.iter().find(|offer| krate.package.name == offer.package);
        judges_own.extend(offer.filter(|_| is_published).map(|offer| (CrateId::new(index), offer)));
    }
    let mut choice = Choice { graph, judges_own, rejected: BTreeMap::new() };
    // Inlining one crate brings its own needs into the bundle, so go on until none is added.
    while let Some((krate, reason)) = choice.next_rejection() {
        choice.judges_own.remove(&krate);
        choice.rejected.insert(krate, reason);
    }

    let (inlined, left_out) = choice.inlined_and_left_out();
    let mut choices = CrateChoices::default();
    for &krate in &left_out {
        choices.left_out.insert(graph[krate].name(), graph[krate].package.name.to_string());
        let below = graph.reachable_from(krate);
        let offers = below.iter().filter_map(|krate| choice.judges_own.get(krate));
        choices.needed_packages.extend(offers.map(|offer| offer.package.to_owned()));
    }
    for &krate in &inlined {
        if graph[krate].origin != Origin::Own && !graph[krate].target.is_proc_macro() {
            let reason = choice.rejected.remove(&krate);
            choices.inlined.insert(graph[krate].package.name.to_string(), reason);
        }
    }
    for krate in left_out {
        detach(graph, krate, &inlined);
    }
    choices
}

#[derive(Debug)]
struct Choice<'a> {
    graph: &'a Graph<'a>,
    /// The crates for which the judge's copy may still do.
    judges_own: BTreeMap<CrateId, &'a JudgeCrate>,
    rejected: BTreeMap<CrateId, String>,
}

impl Choice<'_> {
    fn inlined_and_left_out(&self) -> (Vec<CrateId>, Vec<CrateId>) {
        let is_judges = |krate| self.judges_own.contains_key(&krate);
        let below =
            |krate| self.graph[krate].dependencies.values().filter(move |_| !is_judges(krate));
        reachable([MAIN], |krate| below(krate).copied())
            .into_iter()
            .partition(|&krate| !is_judges(krate))
    }

    fn next_rejection(&self) -> Option<(CrateId, String)> {
        let (inlined, left_out) = self.inlined_and_left_out();
        for krate in left_out {
            let users = inlined.iter().map(|&user| &self.graph[user]);
            let mut users = users.filter(|user| user.dependencies.values().contains(&krate));
            let offer = self.judges_own[&krate];
            let reason = users.find_map(|user| shortfall(offer, &self.graph[krate], user));
            if let Some(reason) = reason.or_else(|| self.shared_dependency(krate)) {
                return Some((krate, reason));
            }
        }
        None
    }

    /// The judge's `num` works with the judge's `num-traits`, and not with a copy in the bundle.
    fn shared_dependency(&self, krate: CrateId) -> Option<String> {
        let below = self.graph.reachable_from(krate);
        let shared = below.into_iter().find(|dependency| self.rejected.contains_key(dependency))?;
        Some(format!("it depends on {}, which is inlined", self.graph[shared].package.name))
    }
}

/// Why `offer` cannot take the place of `krate` for `user`.
fn shortfall(offer: &JudgeCrate, krate: &Crate, user: &Crate) -> Option<String> {
    let (version, locked) = (&offer.version, &krate.package.version);
    let compatible = VersionReq::parse(&format!("^{}", version.min(locked))).ok()?;
    if !compatible.matches(version.max(locked)) {
        return Some(format!("the judge has {version}, and this is {locked}"));
    }
    let available = features_on_judge(offer, krate);
    let declarations = user.package.dependencies.iter().filter(|declared| {
        let is_linked = declared.kind == DependencyKind::Normal
            || declared.kind == DependencyKind::Development && user.target.is_example();
        is_linked && declared.name == offer.package && declared.req.matches(locked)
    });
    for declared in declarations {
        let user_name = &user.package.name;
        if !declared.req.matches(version) {
            return Some(format!(
                "the judge has {version}, and {user_name} asks for {}",
                declared.req
            ));
        }
        let mut wanted = features_asked_for(declared, user).into_iter();
        if let Some(missing) = wanted.find(|feature| !available.contains(feature)) {
            return Some(format!("the judge's lacks the feature `{missing}`"));
        }
    }
    None
}

/// Those that the judge turns on, and all that they turn on in turn.
fn features_on_judge<'a>(offer: &JudgeCrate, krate: &Crate<'a>) -> BTreeSet<&'a str> {
    reachable([offer.features, &["default"]].concat(), |feature| {
        let implied = krate.package.features.get(feature).into_iter().flatten();
        // `serde/std` turns on the feature `serde` too.
        implied.filter_map(|entry| entry.split('/').next())
    })
}

/// In the dependency's line, or as `name/feature` in one of the user's own features that is on.
fn features_asked_for<'a>(declared: &'a Dependency, user: &'a Crate) -> Vec<&'a str> {
    let name = declared.rename.as_ref().unwrap_or(&declared.name);
    let entries = user.facts.features().filter_map(|feature| user.package.features.get(feature));
    let forwarded = entries.flatten().filter_map(|entry| {
        let (dependency, feature) = entry.split_once('/')?;
        (dependency.trim_end_matches('?') == name).then_some(feature)
    });
    declared.features.iter().map(String::as_str).chain(forwarded).collect()
}

/// Where the judge's name for the crate will not do, a module that re-exports it takes its place.
fn detach(graph: &mut Graph, krate: CrateId, inlined: &[CrateId]) {
    let name = graph[krate].name();
    let is_name_taken = inlined.iter().any(|&other| graph[other].name() == name);
    for user in inlined {
        let dependencies = &mut graph.crates[user.index()].dependencies;
        dependencies.retain(|used_as, id| *id != krate || *used_as != name || is_name_taken);
    }
    graph.crates[krate.index()].replace_with(format!("pub use ::{name}::*;"));
}
