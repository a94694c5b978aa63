use super::lexer::{Token, next_token};
use super::{Expr, Operator};
use crate::graph::Op;

/// Bounds the tree's depth, and with it every recursion over an expression or a guard.
const MAX_DEPTH: usize = 200;
const MAX_BYTES: usize = 4000;
pub(crate) const TOO_LARGE: &str =
    "it passes the limit of 4000 bytes, or of nesting or chaining 200 deep";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Own,
    /// Godot's `Expression`, which ignores whatever follows a whole expression.
    Godot,
}

pub(crate) fn parse(text: &str, dialect: Dialect) -> Result<Expr, String> {
    if text.len() > MAX_BYTES {
        return Err(TOO_LARGE.to_owned());
    }
    let mut parser = Parser { rest: text, token: Token::End, depth: 0 };
    parser.bump()?;
    let expr = parser.expression(0)?;
    if dialect == Dialect::Own && parser.token != Token::End {
        return Err(parser.unexpected("an operator such as `&&`"));
    }
    Ok(expr)
}

struct Parser<'a> {
    rest: &'a str,
    token: Token<'a>,
    depth: usize,
}

/// `!` binds more loosely than a comparison, as in Godot: `!n == 3` is `!(n == 3)`.
const NOT: u8 = 3;
const NEGATIVE: u8 = 12;

fn operator(token: &Token<'_>) -> Option<(Operator, u8)> {
    let symbol = match *token {
        Token::Symbol(symbol) => symbol,
        Token::Word("or") => "||",
        Token::Word("and") => "&&",
        Token::Word("in") => "in",
        _ => return None,
    };
    let compare = |op| (Operator::Compare(op), 5);
    Some(match symbol {
        "||" => (Operator::Or, 1),
        "&&" => (Operator::And, 2),
        "in" => (Operator::In, 4),
        "<" => compare(Op::Less),
        "<=" => compare(Op::AtMost),
        "==" => compare(Op::Equal),
        "!=" => compare(Op::NotEqual),
        ">=" => compare(Op::AtLeast),
        ">" => compare(Op::Greater),
        "|" => (Operator::Other(symbol), 6),
        "^" => (Operator::Other(symbol), 7),
        "&" => (Operator::Other(symbol), 8),
        "<<" | ">>" => (Operator::Other(symbol), 9),
        "+" => (Operator::Add, 10),
        "-" => (Operator::Subtract, 10),
        "*" => (Operator::Multiply, 11),
        "/" => (Operator::Divide, 11),
        "%" => (Operator::Other(symbol), 11),
        "**" => (Operator::Other(symbol), 13),
        _ => return None,
    })
}

impl<'a> Parser<'a> {
    fn bump(&mut self) -> Result<Token<'a>, String> {
        Ok(std::mem::replace(&mut self.token, next_token(&mut self.rest)?))
    }

    fn eat(&mut self, symbol: &'static str) -> Result<bool, String> {
        if self.token == Token::Symbol(symbol) { self.bump().map(|_| true) } else { Ok(false) }
    }

    fn expect(&mut self, symbol: &'static str) -> Result<(), String> {
        if self.eat(symbol)? { Ok(()) } else { Err(self.unexpected(&format!("`{symbol}`"))) }
    }

    fn unexpected(&self, wanted: &str) -> String {
        match &self.token {
            Token::End => format!("it ends where {wanted} should come"),
            Token::Int(number) | Token::Float(number) => {
                format!("expected {wanted}, found `{number}`")
            }
            Token::Text(text) => format!("expected {wanted}, found {text:?}"),
            Token::Word(found) | Token::Symbol(found) => {
                format!("expected {wanted}, found `{found}`")
            }
        }
    }

    fn deepen(&mut self) -> Result<(), String> {
        self.depth += 1;
        if self.depth > MAX_DEPTH { Err(TOO_LARGE.to_owned()) } else { Ok(()) }
    }

    fn expression(&mut self, floor: u8) -> Result<Expr, String> {
        self.deepen()?;
        let mut left = self.operand()?;
        while let Some((operator, strength)) =
            operator(&self.token).filter(|&(_, strength)| strength > floor)
        {
            self.bump()?;
            left = Expr::Binary(left.into(), operator, self.sibling(strength)?.into());
            self.deepen()?;
        }
        Ok(left)
    }

    /// An expression whose own depth does not count against what follows it.
    fn sibling(&mut self, floor: u8) -> Result<Expr, String> {
        let depth = self.depth;
        let expr = self.expression(floor)?;
        self.depth = depth;
        Ok(expr)
    }

    fn operand(&mut self) -> Result<Expr, String> {
        let complaint = self.unexpected("a name or a value");
        let mut expr = match self.bump()? {
            Token::Symbol("!") | Token::Word("not") => {
                return Ok(Expr::Not(self.expression(NOT)?.into()));
            }
            Token::Symbol("-") => return Ok(Expr::Negative(self.expression(NEGATIVE)?.into())),
            Token::Symbol("~") => {
                let inner = self.expression(NEGATIVE)?;
                return Ok(Expr::Binary(
                    inner.into(),
                    Operator::Other("^"),
                    Expr::Int(-1.0).into(),
                ));
            }
            Token::Symbol("(") => {
                let inner = self.expression(0)?;
                self.expect(")").map(|()| inner)?
            }
            Token::Symbol("[") => Expr::List(self.list("]")?),
            Token::Symbol("{") => Expr::List(self.list("}")?),
            Token::Int(number) => Expr::Int(number),
            Token::Float(number) => Expr::Float(number),
            Token::Text(text) => Expr::Text(text),
            Token::Word(word @ ("true" | "false")) => Expr::Bool(word == "true"),
            Token::Word("and" | "or" | "in") | Token::Symbol(_) | Token::End => {
                return Err(complaint);
            }
            Token::Word(name) => Expr::Name(name.to_owned()),
        };
        loop {
            expr = if self.eat(".")? {
                let Token::Word(name) = self.token else { return Err(self.unexpected("a name")) };
                self.bump().map(|_| Expr::Member(expr.into(), name.to_owned()))?
            } else if self.eat("(")? {
                Expr::Call(expr.into(), self.list(")")?)
            } else if self.eat("[")? {
                let index = self.sibling(0)?;
                self.expect("]").map(|()| Expr::Index(expr.into(), index.into()))?
            } else {
                return Ok(expr);
            };
            self.deepen()?;
        }
    }

    fn list(&mut self, close: &'static str) -> Result<Vec<Expr>, String> {
        let mut items = Vec::new();
        while !self.eat(close)? {
            items.push(self.sibling(0)?);
            // A dictionary's keys and values are kept as one list: nothing here evaluates it.
            if !(self.eat(",")? || (close == "}" && self.eat(":")?)) {
                return self.expect(close).map(|()| items);
            }
        }
        Ok(items)
    }
}
