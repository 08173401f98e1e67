//! What every call does on its way in and out: pointers are checked, and errors and panics become a status.

use arena_content::{Error, ErrorKind, Result};
use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArenaStatus {
    Ok = 0,
    /// An argument is null or wrong, or the request is not allowed.
    Refused = 1,
    NotFound = 2,
    /// A file cannot be read, or is damaged.
    BadFile = 3,
    /// A fault of the library's own. The match that it came from can only be freed.
    Fault = 4,
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why this thread's last call that failed did. It lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn arena_error() -> *const c_char {
    LAST_ERROR.try_with(|error| error.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// A name may hold a zero, which C would take for its end.
pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

pub(crate) fn fail(status: ArenaStatus, why: &str) -> ArenaStatus {
    _ = LAST_ERROR.try_with(|error| error.replace(c_text(why)));
    status
}

#[inline]
pub(crate) fn guarded(call: impl FnOnce() -> Result<()>) -> ArenaStatus {
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => ArenaStatus::Ok,
        Ok(Err(error)) => {
            let status = match error.kind() {
                ErrorKind::NotFound => ArenaStatus::NotFound,
                ErrorKind::File => ArenaStatus::BadFile,
                _ => ArenaStatus::Refused,
            };
            fail(status, &error.to_string())
        }
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            fail(ArenaStatus::Fault, &format!("the library has a fault: {}", cause.unwrap_or("its cause is not known")))
        }
    }
}

pub(crate) fn null(name: &str) -> Error {
    Error::denied(format!("{name} is null"))
}

/// The pointer must be null, or to a `T` that outlives the call.
pub(crate) unsafe fn given<'a, T>(pointer: *const T, name: &str) -> Result<&'a T> {
    // SAFETY: as the caller promises.
    unsafe { pointer.as_ref() }.ok_or_else(|| null(name))
}

/// The pointer must be null, or to text that ends in a zero and outlives the call.
pub(crate) unsafe fn given_text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str> {
    // SAFETY: it is not null, and the rest is as the caller promises.
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }).ok_or_else(|| null(name))?;
    text.to_str().map_err(|_| Error::denied(format!("{name} is not UTF-8")))
}

/// The pointer must be null, or from `Box::into_raw` and not yet freed.
pub(crate) unsafe fn free<T>(pointer: *mut T) {
    if !pointer.is_null() {
        // SAFETY: as the caller promises.
        _ = catch_unwind(AssertUnwindSafe(|| drop(unsafe { Box::from_raw(pointer) })));
    }
}

/// Where the caller wants an answer. It is checked before any work, and written only once that has gone well.
pub(crate) struct Out<T>(NonNull<T>);

impl<T> Out<T> {
    /// The pointer must be null, or to room for a `T` that outlives the call.
    pub unsafe fn new(pointer: *mut T, name: &str) -> Result<Out<T>> {
        NonNull::new(pointer).map(Out).ok_or_else(|| null(name))
    }

    pub fn give(self, value: T) -> Result<()> {
        // SAFETY: as whoever made it promised. Nothing that was there is read or dropped.
        unsafe { self.0.write(value) };
        Ok(())
    }
}

/// Text that has been lent to the caller.
#[derive(Default)]
pub(crate) struct Texts(Vec<CString>);

impl Texts {
    pub fn lend(&mut self, text: &str) -> *const c_char {
        if text.is_empty() { c"".as_ptr() } else { self.0.push_mut(c_text(text)).as_ptr() }
    }
}

/// An array that has been lent to the caller, with the text that it points to.
pub(crate) struct Lent<T> {
    pub items: Vec<T>,
    pub texts: Texts,
}

impl<T> Default for Lent<T> {
    fn default() -> Self {
        Lent { items: Vec::new(), texts: Texts::default() }
    }
}

impl<T> Lent<T> {
    /// Takes back what was lent before. Whatever `make` has no form for is left out.
    pub fn fill<From>(
        &mut self,
        all: impl IntoIterator<Item = From>,
        make: impl Fn(From, &mut Texts) -> Option<T>,
    ) -> (*const T, usize) {
        self.items.clear();
        self.texts.0.clear();
        self.items.extend(all.into_iter().filter_map(|one| make(one, &mut self.texts)));
        (self.items.as_ptr(), self.items.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guarded(|| panic!("on {}", "purpose")), ArenaStatus::Fault);
        assert_eq!(LAST_ERROR.with_borrow(CString::clone), c"the library has a fault: on purpose");
    }
}
