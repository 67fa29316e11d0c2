//! Makes room for more input. Faulting in a large buffer page by page costs more than scanning it does.

use std::collections::TryReserveError;

const HUGE_PAGE: usize = 2 << 20;

/// Room for `piece` more bytes at least. `to_come` is how much input is left, if that is known.
pub fn make_room(buffer: &mut Vec<u8>, piece: usize, to_come: Option<usize>) -> Result<(), TryReserveError> {
    if buffer.capacity() - buffer.len() >= piece {
        return Ok(());
    }
    // A value this large may well be the whole input. Room that is never filled is never resident.
    if let Some(to_come) = to_come.filter(|_| buffer.len() >= HUGE_PAGE)
        && buffer.try_reserve_exact(to_come.saturating_add(piece)).is_ok()
    {
        ask_for_huge_pages(buffer);
        return Ok(());
    }
    buffer.try_reserve_exact(piece.max(buffer.len() / 4))
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the standard library has no madvise")]
fn ask_for_huge_pages(buffer: &mut Vec<u8>) {
    let spare = buffer.spare_capacity_mut();
    if let Some(aligned) = spare.get_mut(spare.as_ptr().align_offset(HUGE_PAGE)..) {
        // SAFETY: the range is memory that `buffer` owns, and this advice changes no contents. A refusal is harmless.
        unsafe {
            libc::madvise(aligned.as_mut_ptr().cast(), aligned.len() / HUGE_PAGE * HUGE_PAGE, libc::MADV_HUGEPAGE)
        };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages(_buffer: &mut Vec<u8>) {}
