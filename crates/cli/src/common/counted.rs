//! Numbers of things, in words.

/// Such as "1 move" or "3 pushes".
pub(crate) fn counted(count: impl TryInto<u8> + ToString + Copy, noun: &str) -> String {
    let ending = match count.try_into() {
        Ok(1) => "",
        _ if noun.ends_with("sh") || noun.ends_with('x') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", count.to_string())
}
