//! Reads games on a thread of their own, so that they are parsed while earlier ones are counted.

use std::sync::mpsc;

/// Handing over a game costs as much as reading several moves.
const BATCH: usize = 64;
const BATCHES_AHEAD: usize = 4;

/// The same items in the same order. If it is dropped early, nothing waits for the thread, which may be blocked on a pipe.
pub fn read_ahead<I>(items: impl FnOnce() -> I + Send + 'static) -> impl Iterator<Item = I::Item>
where
    I: Iterator<Item: Send + 'static>,
{
    let (sender, batches) = mpsc::sync_channel::<Vec<I::Item>>(BATCHES_AHEAD);
    let thread = std::thread::spawn(move || {
        let mut items = items().fuse();
        let next_batch = || Some(Vec::from_iter(items.by_ref().take(BATCH))).filter(|batch| !batch.is_empty());
        std::iter::from_fn(next_batch).try_for_each(|batch| sender.send(batch)).is_ok()
    });
    // Otherwise a fault in the reader would look like the end of the file.
    let end = std::iter::once_with(move || thread.join().expect("a reader does not panic")).filter_map(|_| None);
    batches.into_iter().flatten().chain(end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_comes_in_order_whatever_their_number() {
        for count in [0, 1, BATCH, 10 * BATCH + 1] {
            assert!(read_ahead(move || 0..count).eq(0..count));
        }
    }
}
