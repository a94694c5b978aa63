//! The grammar reads one branch of an `#if`. Without the directives, it reads them all.

/// An `#if` that is open.
struct Group {
    /// Of the braces that its first branch opens.
    unclosed: isize,
    /// Whether its branches are parts of a statement or a declaration, and so cannot follow one another.
    is_fragment: Option<bool>,
}

pub(super) struct Branches {
    /// With every offset as it was.
    pub(super) text: String,
    pub(super) first_at: usize,
    /// Where something about animation was left out, as the second spelling of a fragment.
    pub(super) left_out_at: Option<usize>,
}

/// `None` if there is no `#if`.
pub(super) fn all_branches(script: &str) -> Option<Branches> {
    script.find('#')?;
    let (mut text, mut first_at, mut left_out_at) =
        (String::with_capacity(script.len()), None, None);
    let (mut open, mut is_between_statements) = (Vec::<Group>::new(), true);
    // How many groups were open when one began to be left out.
    let mut leaving_out: Option<usize> = None;
    for line in script.split_inclusive('\n') {
        let directive = line.trim_start().strip_prefix('#').map(str::trim_start);
        let is = |word| directive.is_some_and(|rest| rest.starts_with(word));
        if is("if") {
            first_at.get_or_insert(text.len());
            open.push(Group { unclosed: 0, is_fragment: None });
        } else if is("el") {
            let is_fragment = open.last_mut().is_some_and(|group| {
                *group.is_fragment.get_or_insert(group.unclosed != 0 || !is_between_statements)
            });
            leaving_out = leaving_out.or(is_fragment.then_some(open.len()));
        } else if is("endif") {
            leaving_out = leaving_out.filter(|&depth| depth != open.len());
            open.pop();
        } else if leaving_out.is_some() {
            left_out_at =
                left_out_at.or(line.to_lowercase().contains("anim").then_some(text.len()));
        } else {
            let code = line.split("//").next().filter(|_| directive.is_none()).unwrap_or("").trim();
            if let Some(group) = open.last_mut() {
                group.unclosed +=
                    code.matches('{').count() as isize - code.matches('}').count() as isize;
            }
            if !code.is_empty() {
                is_between_statements = code.ends_with([';', '{', '}']);
            }
            text += line;
            continue;
        }
        text += &(" ".repeat(line.len() - 1) + "\n");
    }
    Some(Branches { text, first_at: first_at?, left_out_at })
}
