//! Makes a failing input smaller by making the generator's choices simpler.
//!
//! Whatever the choices, the generator writes a valid input, so nothing here knows the problem.
//! Each pass proposes edited lists of choices. A list becomes the new best if it is simpler and
//! its input still fails. The passes repeat until none finds anything.

mod lengths;
mod pairs;
mod runs;
mod shrinker;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod values;

pub use shrinker::{Oracle, Stop};

use crate::programs::kit::Generated;
use shrinker::Shrinker;

/// A generator nearly always draws its lengths among its first few choices.
const LEADING_CHOICES: usize = 6;
/// With more choices than this, a pass over all of them takes seconds.
const MANY_CHOICES: usize = 100;
const FEW_CHOICES: usize = 20;

/// `failing` is known to fail. `oracle` sees each simpler input that fails too.
pub fn shrink(failing: Generated, oracle: &mut dyn Oracle) -> Result<(), Stop> {
    let shrinker = &mut Shrinker::new(failing, oracle);
    shrinker.attempt(Vec::new())?;
    loop {
        let improvements = shrinker.improvements();
        cut_down_large_input(shrinker)?;
        runs::zero_runs(shrinker)?;
        lengths::remove_elements(shrinker, usize::MAX)?;
        runs::delete_runs(shrinker)?;
        values::lower_each(shrinker)?;
        // Two values that must stay close creep down in turns for ever, unless lowered together.
        // Those passes cost more, so a long list gets them only when the others are stuck.
        if shrinker.len() <= FEW_CHOICES || shrinker.improvements() == improvements {
            values::lower_equal_choices(shrinker)?;
            pairs::change_pairs(shrinker)?;
        }
        if shrinker.improvements() == improvements {
            return Ok(());
        }
    }
}

/// Works on the leading choices alone, where one step can take away most of the input.
fn cut_down_large_input(shrinker: &mut Shrinker) -> Result<(), Stop> {
    for index in 0..LEADING_CHOICES {
        if shrinker.len() > MANY_CHOICES {
            lengths::redraw_with_small_length(shrinker, index)?;
        }
    }
    if shrinker.len() > MANY_CHOICES {
        lengths::remove_elements(shrinker, LEADING_CHOICES)?;
    }
    Ok(())
}
