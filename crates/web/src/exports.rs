//! What JavaScript calls. Requests and answers pass through one buffer that Rust owns.
#![allow(unsafe_code, reason = "naming an export or an import; no code here is unsafe")]

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

// SAFETY: site/worker.js supplies this function, with this signature.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn progress(json: *const u8, length: usize);
}

/// Makes the buffer `length` bytes long, keeping what it holds, and says where it is.
// SAFETY: nothing else in the module has this name, or the next.
#[unsafe(no_mangle)]
extern "C" fn puzzlekit_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the request in the buffer with its answer, and gives the length of that.
#[unsafe(no_mangle)]
extern "C" fn puzzlekit_answer() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = crate::answer(buffer, report).into_bytes();
        buffer.len()
    })
}

fn report(news: serde_json::Value) {
    let json = news.to_string();
    progress(json.as_ptr(), json.len());
}
