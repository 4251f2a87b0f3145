//! Work on several threads, with its results in the order of the work.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

/// Syntax trees are walked by recursion, and generated code nests deeply.
pub const STACK_BYTES: usize = 512 << 20;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs the two side by side.
pub fn join<First, Second: Send>(
    first: impl FnOnce() -> First,
    second: impl FnOnce() -> Second + Send,
) -> std::io::Result<(First, Second)> {
    thread::scope(|scope| {
        let second = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, second)?;
        Ok((first(), second.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
    })
}

/// Calls `work` for each item, on up to `workers` threads. `take` gets all that the first item's
/// work sends, as it is sent, then all of the second's, and so on.
pub fn in_order<'a, Item: Sync, Message: Send>(
    items: &'a [Item],
    workers: usize,
    work: impl Fn(&'a Item, &Sender<Message>) + Sync,
    take: impl FnMut(Message),
) -> std::io::Result<()> {
    let (senders, receivers): (Vec<_>, Vec<_>) = items.iter().map(|_| mpsc::channel()).unzip();
    let queue = Arc::new(Mutex::new(items.iter().zip(senders)));
    let work = &work;
    thread::scope(move |scope| {
        // Only the workers hold the queue, so the channels close even if all of them panic.
        for queue in vec![queue; workers.clamp(1, items.len().max(1))] {
            let next = move || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                while let Some((item, sender)) = next() {
                    work(item, &sender);
                }
            })?;
        }
        receivers.into_iter().flatten().for_each(take);
        Ok(())
    })
}

/// Calls `work` for each item, on up to `workers` threads. `take` gets each result as soon as it
/// is there. After an error of either, no more work is begun.
pub fn as_they_end<Item: Sync, Output: Send>(
    items: &[Item],
    workers: usize,
    work: impl Fn(&Item) -> anyhow::Result<Output> + Sync,
    mut take: impl FnMut(Output) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let queue = Mutex::new(items.iter());
    let next = &|| queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = &work;
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; workers.max(1)] {
            thread::Builder::new().spawn_scoped(scope, move || {
                std::iter::from_fn(next).try_for_each(|item| sender.send(work(item)))
            })?;
        }
        results.into_iter().try_for_each(|result| take(result?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Barrier;

    #[test]
    fn results_keep_their_order_when_a_later_item_is_quicker() {
        let second_has_sent = Barrier::new(2);
        let work = |item: &u8, sender: &Sender<u8>| {
            if *item == 1 {
                second_has_sent.wait();
            }
            sender.send(*item).unwrap();
            if *item == 2 {
                second_has_sent.wait();
            }
        };
        let mut taken = Vec::new();
        in_order(&[1, 2, 3], 2, work, |item| taken.push(item)).unwrap();
        assert_eq!(taken, [1, 2, 3]);
    }
}
