//! When a shaken program has a fault, finds the few dropped nodes that mend it.
//!
//! The dropped nodes are sorted, likeliest first. A search finds the shortest run from the start of
//! that list whose restoring mends the fault. The last node of that run is needed, and no later one
//! is. The search then repeats on the nodes before it.

use super::fault::BundleFault;
use super::identity::Identity;
use super::trial::{Trial, Trials};
use crate::bundler::resolve::Names;
use crate::bundler::shake::{Kept, Overrides};
use crate::bundler::syntax::NodeId;
use crate::bundler::tree::Kind;
use anyhow::Result;

/// Each try is a run of the compiler. After this many, the best result so far is taken.
const MOST_TRIES: usize = 40;

/// How much longer each run is than the last, until one mends the fault.
const GROWTH: usize = 4;

/// A trial with no fault, unless there is one even with everything restored.
pub fn mend(trials: &Trials, failed: &Trial, fault: &BundleFault) -> Result<Option<Trial>> {
    let mut suspects = trials.shaker.changed_nodes(&failed.kept);
    sort_suspects(&mut suspects, trials.checker.names, &failed.kept, fault);
    let mut best = None;
    find_needed(&suspects, |restored| {
        let mut withheld = failed.overrides.withheld.clone();
        withheld.retain(|id| !restored.contains(id));
        let trial = trials.run(Overrides { restored, withheld })?;
        let Some(passed) = trial.ok().filter(|trial| trial.fault.is_none()) else {
            return Ok(false);
        };
        best = Some(passed);
        Ok(true)
    })?;
    Ok(best)
}

fn sort_suspects(suspects: &mut [NodeId], names: &Names, kept: &Kept, fault: &BundleFault) {
    let (tree, clues) = (names.tree, fault.clues());
    suspects.sort_by_cached_key(|&id| {
        let identity = Identity::of(names, id);
        let signs_of_guilt = [
            clues
                .iter()
                .any(|clue| identity.is_named_in(clue) && identity.fits_outer_type_in(clue)),
            tree[id].parent.is_some_and(|parent| kept.holds(parent)),
            // Imports are easily lost, and restored code may need them too.
            matches!(tree[id].kind, Kind::Import(_)),
        ];
        std::cmp::Reverse(signs_of_guilt)
    });
}

/// Calls `mends` with ever fewer of `suspects`. The last list that it accepts is the answer.
fn find_needed<T: Copy>(
    mut suspects: &[T],
    mut mends: impl FnMut(Vec<T>) -> Result<bool>,
) -> Result<()> {
    let mut needed = Vec::new();
    // Restoring nothing is known to fail, so the first search starts at one node.
    let (mut too_short, mut long_enough) = (Some(0), None);
    for _ in 0..MOST_TRIES {
        let length = match (too_short, long_enough) {
            (None, _) => 0,
            (Some(short), None) if short == suspects.len() => break,
            (Some(short), None) => (short * GROWTH).clamp(1, suspects.len()),
            (Some(short), Some(long)) => usize::midpoint(short, long).min((short * GROWTH).max(1)),
        };
        if mends([&needed, &suspects[..length]].concat())? {
            long_enough = Some(length);
        } else {
            too_short = Some(length);
        }
        if let (Some(short), Some(long)) = (too_short, long_enough)
            && short + 1 == long
        {
            needed.push(suspects[short]);
            suspects = &suspects[..short];
            (too_short, long_enough) = (None, Some(short));
        }
        if long_enough == Some(0) {
            break;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The last list of the numbers below 1000 that was accepted, and how many were tried.
    fn search(culprits: &[u32]) -> (Option<Vec<u32>>, usize) {
        let (mut best, mut tries) = (None, 0);
        let mends = |mut restored: Vec<u32>| {
            tries += 1;
            restored.sort();
            let is_mended = culprits.iter().all(|culprit| restored.contains(culprit));
            if is_mended {
                best = Some(restored);
            }
            Ok(is_mended)
        };
        find_needed(&Vec::from_iter(0..1000), mends).unwrap();
        (best, tries)
    }

    #[test]
    fn a_good_guess_takes_one_try() {
        assert_eq!(search(&[0]), (Some(vec![0]), 1));
    }

    #[test]
    fn only_the_culprits_are_restored() {
        for culprits in [&[1][..], &[999], &[0, 1, 2], &[3, 700], &[5, 6, 41]] {
            assert_eq!(search(culprits).0.unwrap(), culprits);
        }
    }

    #[test]
    fn too_many_culprits_still_give_a_list_that_mends() {
        let (best, tries) = search(&Vec::from_iter((0..500).step_by(10)));
        assert!(best.unwrap().len() < 500 && tries == MOST_TRIES);
    }

    #[test]
    fn a_fault_that_nothing_mends_is_soon_given_up() {
        assert_eq!(search(&[1000]), (None, 6));
    }
}
