//! Taking keys and tickets out of text, wherever they were pasted.

/// How PASETO's secret keys and tokens begin, after their version.
const MARKS: [&str; 3] = [".secret.", ".local.", ".public."];
/// Shorter than any key, and than what is left of one in a player's name.
const MIN_BODY: usize = 12;

/// Replaces the body of each secret key (`k4.secret.…`) and each ticket (`v4.public.…`).
pub fn redact(mut text: String) -> String {
    if !text.contains('.') {
        return text;
    }
    for mark in MARKS {
        let places: Vec<_> = text.rmatch_indices(mark).map(|(at, _)| at).collect();
        for at in places {
            let is_secret = match text.as_bytes()[..at] {
                [.., b'k', b'1'..=b'4'] => mark != ".public.",
                [.., b'v', b'1'..=b'4'] => true,
                _ => false,
            };
            let start = at + mark.len();
            let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
            let length = text[start..].bytes().take_while(is_base64).count();
            if is_secret && length >= MIN_BODY {
                text.replace_range(start..start + length, "<hidden>");
            }
        }
    }
    text
}
