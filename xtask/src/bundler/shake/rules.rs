//! Rules of the form "if all these facts hold, so does that one".

use super::fact::Fact;
use std::collections::{HashMap, HashSet};

#[derive(Debug, Default)]
pub struct InferenceRules {
    /// What holds from the start.
    pub axioms: Vec<Fact>,
    rules: Vec<Rule>,
    /// The indexes of the rules that wait for each fact.
    by_premise: HashMap<Fact, Vec<usize>>,
}

#[derive(Debug)]
struct Rule {
    premises: Vec<Fact>,
    conclusion: Fact,
}

impl InferenceRules {
    pub fn add(&mut self, premises: impl IntoIterator<Item = Fact>, conclusion: Fact) {
        let premises: Vec<Fact> = premises.into_iter().collect();
        if premises.is_empty() {
            return self.axioms.push(conclusion);
        }
        for premise in &premises {
            self.by_premise.entry(premise.clone()).or_default().push(self.rules.len());
        }
        self.rules.push(Rule { premises, conclusion });
    }

    /// What follows now that `new` is among the `known` facts.
    pub fn conclusions(&self, new: &Fact, known: &HashSet<Fact>) -> impl Iterator<Item = Fact> {
        let waiting = self.by_premise.get(new).into_iter().flatten();
        waiting
            .map(|&index| &self.rules[index])
            .filter(|rule| rule.premises.iter().all(|premise| known.contains(premise)))
            .map(|rule| rule.conclusion.clone())
    }
}
