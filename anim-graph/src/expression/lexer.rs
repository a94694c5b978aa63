#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Int(f64),
    Float(f64),
    Text(String),
    Word(&'a str),
    Symbol(&'static str),
    End,
}

/// Longest first.
const SYMBOLS: [&str; 30] = [
    "&&", "||", "==", "!=", "<=", ">=", "<<", ">>", "**", "<", ">", "!", "+", "-", "*", "/", "%",
    "&", "|", "^", "~", "(", ")", "[", "]", "{", "}", ",", ".", ":",
];

/// Takes one token from the front of `rest`.
pub(super) fn next_token<'a>(rest: &mut &'a str) -> Result<Token<'a>, String> {
    let text = rest.trim_start();
    let in_word = |c: char| c.is_alphanumeric() || c == '_' || !(c.is_ascii() || c.is_whitespace());
    let starts_number = text.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit())
        && !text.starts_with("..");
    let (token, length) = match text.chars().next() {
        None => (Token::End, 0),
        Some(quote @ ('"' | '\'')) => quoted(text, quote)?,
        Some(_) if starts_number => number(text)?,
        Some(first) if in_word(first) => {
            let length = text.find(|c| !in_word(c)).unwrap_or(text.len());
            (Token::Word(&text[..length]), length)
        }
        Some(first) => match SYMBOLS.iter().find(|symbol| text.starts_with(**symbol)) {
            Some(symbol) => (Token::Symbol(symbol), symbol.len()),
            None if first == '=' => {
                return Err("a single `=` does not compare; write `==`".to_owned());
            }
            None => return Err(format!("`{first}` has no meaning here")),
        },
    };
    *rest = &text[length..];
    Ok(token)
}

fn quoted(text: &str, quote: char) -> Result<(Token<'static>, usize), String> {
    let mut content = String::new();
    let mut chars = text.char_indices().skip(1);
    while let Some((at, c)) = chars.next() {
        match c {
            _ if c == quote => return Ok((Token::Text(content), at + 1)),
            '\\' => content.extend(chars.next().map(|(_, escaped)| escaped)),
            _ => content.push(c),
        }
    }
    Err(format!("a closing {quote} is missing"))
}

fn number(text: &str) -> Result<(Token<'static>, usize), String> {
    let bytes = text.as_bytes();
    let radix = match bytes {
        [b'0', b'x' | b'X', ..] => 16,
        [b'0', b'b' | b'B', ..] => 2,
        _ => 10,
    };
    let continues = |at: usize| match bytes[at] {
        byte if radix != 10 => byte.is_ascii_alphanumeric(),
        b'0'..=b'9' | b'.' | b'e' | b'E' => true,
        b'+' | b'-' => matches!(bytes[at - 1], b'e' | b'E'),
        _ => false,
    };
    let length = (1..bytes.len()).find(|&at| !continues(at)).unwrap_or(bytes.len());
    let digits = &text[..length];
    let token = if radix != 10 {
        i64::from_str_radix(&digits[2..], radix).ok().map(|whole| Token::Int(whole as f64))
    } else {
        let kind = if digits.contains(['.', 'e', 'E']) { Token::Float } else { Token::Int };
        digits.parse().ok().filter(|number: &f64| number.is_finite()).map(kind)
    };
    token.map(|token| (token, length)).ok_or_else(|| format!("`{digits}` is not a number"))
}
