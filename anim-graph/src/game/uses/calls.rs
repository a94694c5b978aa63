//! Calls and constructors. The receiver decides what a call is, never its name.

use super::answers::Question;
use super::evaluate::Frame;
use super::flow::{CALLS_OWN, Flow, Instance, Invocation, MAX_DEPTH};
use super::value::{Atom, Value};
use crate::game::scripts::ClassId;
use crate::game::scripts::godot::engine_name;
use crate::game::scripts::model::{Call, Expr, Function, New, Statement};
use crate::text::listed;

impl<'a> Flow<'a> {
    /// Ends a recursion such as `Draw(depth + 1)`, whose arguments are new each time.
    fn widen(&self, invocation: &mut Invocation<'a>) {
        const WITH_INSTANCES: usize = 8;
        const WITH_NUMBERS: usize = 32;
        const WITH_ANYTHING: usize = 1000;
        if invocation.arguments.is_empty() {
            return;
        }
        let key = (std::ptr::from_ref(invocation.function), invocation.this.clone());
        let calls = self.calls.get(&key).copied().unwrap_or(0);
        let wide = |atom: &Atom| match atom {
            _ if calls >= WITH_ANYTHING => Atom::Unknown,
            Atom::Number(_) if calls >= WITH_NUMBERS => Atom::Foreign,
            // A call on any of a class is followed once, whoever makes it.
            Atom::Instance(_) if self.takes_all => {
                self.class_of(atom).map_or(Atom::Unknown, Atom::AnyOf)
            }
            _ => atom.clone(),
        };
        for argument in invocation.arguments.iter_mut().filter(|_| calls >= WITH_INSTANCES) {
            *argument = argument.atoms().iter().map(wide).collect();
        }
    }

    fn is_followed(&self, function: &Function) -> bool {
        self.followed.contains_key(&std::ptr::from_ref(function))
    }

    /// Past a method's first few sets of arguments, they count as anything.
    fn coarsen(&mut self, class: Option<ClassId>, name: &'a str, arguments: &mut [Value]) {
        const IN_DRIVERS: usize = 32;
        const ELSEWHERE: usize = 1;
        if !self.is_coarse || arguments.is_empty() {
            return;
        }
        let most =
            if class.is_some_and(|class| self.is_driver(class)) { IN_DRIVERS } else { ELSEWHERE };
        let seen = self.contexts.entry((class, name)).or_default();
        if seen.len() < most {
            seen.insert(arguments.to_vec());
        } else if !seen.contains(arguments) {
            arguments.fill(Value::unknown());
        }
    }

    pub(super) fn invoke(&mut self, mut invocation: Invocation<'a>) -> Value {
        if !self.is_followed(invocation.function) || !self.spend(&invocation.arguments) {
            return Value::default();
        }
        let own = self.class_of(&invocation.this);
        self.coarsen(own, &invocation.function.name, &mut invocation.arguments);
        self.widen(&mut invocation);
        let Invocation { function, class, ref this, ref arguments, from } = invocation;
        let (id, is_new) =
            self.answers.ask(Question::Invoke(function, this.clone(), arguments.clone()));
        if is_new && !arguments.is_empty() {
            *self.calls.entry((function, this.clone())).or_default() += 1;
        }
        if let Some(known) = self.answers.known(id) {
            return known;
        }
        if self.depth > MAX_DEPTH / 2 {
            self.postponed.push(invocation);
            return Value::unknown();
        }
        self.work_out(id, |flow| {
            let mut frame = Frame::new(this.clone(), class);
            for (index, parameter) in function.parameters.iter().enumerate() {
                let value = match (arguments.get(index), &parameter.initial) {
                    (Some(given), _) => given.clone(),
                    (None, Some(default)) => flow.evaluate(default, &mut frame),
                    (None, None) => Value::unknown(),
                };
                flow.declare(parameter, value, &mut frame);
            }
            frame.parameters = (frame.locals.len(), from);
            frame.handles_an_end = engine_name(&function.name).contains("animation_finished");
            flow.run(&function.body, &mut frame);
            flow.typed(frame.returned, &function.returns.name, class)
        })
    }

    fn arguments(&mut self, arguments: &'a [Expr], frame: &mut Frame<'a>) -> Vec<Value> {
        arguments.iter().map(|argument| self.evaluate(argument, frame)).collect()
    }

    pub(super) fn create(&mut self, new: &'a New, frame: &mut Frame<'a>) -> Value {
        if let [Expr::Lambda(test)] = &new.arguments[..] {
            self.awaited = awaited_call(&new.declared.name, test).map(|call| call.span);
        }
        let arguments = self.arguments(&new.arguments, frame);
        let made = match self.project.program.class(&new.declared.name, frame.class) {
            Some(class) => {
                let owner = self.owner_of(&frame.this);
                let made = Instance { class: Some(class), owner, saved: Some(Vec::new()) };
                let made = match self.is_coarse && !self.is_driver(class) {
                    true => self.instance(
                        &self.project.program.lineage(class)[0],
                        Instance { owner: None, ..made },
                    ),
                    false => self.instance(new, made),
                };
                self.call_method(&made, class, "", &arguments, new.span);
                made
            }
            None if new.declared.name.is_empty() => Atom::Unknown,
            None => Atom::Foreign,
        };
        for (name, value) in &new.fields {
            let value = self.evaluate(value, frame);
            self.write(&made, name, &value);
        }
        made.into()
    }

    /// `None` if `class` has no such method.
    fn call_method(
        &mut self,
        this: &Atom,
        class: ClassId,
        name: &'a str,
        arguments: &[Value],
        from: crate::source::Span,
    ) -> Option<Value> {
        let program = &self.project.program;
        let mut overloads = program.methods(class, name, arguments.len()).peekable();
        let &(_, first) = overloads.peek()?;
        if let (&Atom::AnyOf(any), false) = (this, first.is_static) {
            return Some(self.call_any(any, name, arguments, from));
        }
        let results = overloads.filter(|(_, function)| accepts(function, arguments)).map(
            |(class, function)| {
                let this = if function.is_static { Atom::Class(class) } else { this.clone() };
                // With many values for an argument, a helper would be followed for each set that it grows through.
                let arguments = arguments.iter().map(|value| match value.numbers() {
                    Some(numbers) if numbers.len() > 16 => Value::unknown(),
                    _ => value.clone(),
                });
                self.invoke(Invocation {
                    function,
                    class,
                    this,
                    arguments: arguments.collect(),
                    from: Some(from),
                })
            },
        );
        Some(results.collect())
    }

    fn call_any(
        &mut self,
        class: ClassId,
        name: &'a str,
        arguments: &[Value],
        from: crate::source::Span,
    ) -> Value {
        let arguments = &mut arguments.to_vec();
        self.spend(arguments);
        self.coarsen(Some(class), name, arguments);
        self.answer(Question::CallAny(class, name, arguments.clone()), |flow| {
            let all = flow.all_of(class);
            let results = all.iter().filter_map(|one| {
                flow.call_method(one, flow.class_of(one)?, name, arguments, from)
            });
            if all.is_empty() { Value::unknown() } else { results.collect() }
        })
    }

    pub(super) fn call(&mut self, call: &'a Call, frame: &mut Frame<'a>) -> Value {
        let program = &self.project.program;
        let mut receivers = match &call.receiver {
            Some(receiver) => self.evaluate(receiver, frame),
            None => self.holder_of(&call.name, frame).unwrap_or_else(|| frame.this.clone()).into(),
        };
        let arguments = self.arguments(&call.arguments, frame);
        // Something that we do not see sets it, such as a framework.
        if self.takes_all && receivers.atoms().iter().all(|atom| *atom == Atom::Null) {
            receivers = Value::unknown();
        }
        let (mut result, mut others) = (Value::default(), Vec::new());
        for this in receivers.atoms().iter().filter(|atom| !matches!(atom, Atom::Null | Atom::Many))
        {
            let class = match &call.receiver {
                Some(Expr::Base) => program.base(frame.class),
                Some(Expr::This) if call.name.is_empty() => Some(frame.class),
                _ => self.class_of(this),
            };
            match class
                .and_then(|class| self.call_method(this, class, &call.name, &arguments, call.span))
            {
                Some(value) => _ = result.join(&value),
                None => others.push(this.clone()),
            }
        }
        let mut given = Value::unknown();
        if !call.name.is_empty() && (!others.is_empty() || !arguments.is_empty()) {
            let others: Value = others.into_iter().collect();
            let value = self.call_elsewhere(call, &others, &arguments, frame);
            if call.name.starts_with("TryGet") && !others.atoms().is_empty() {
                given = value;
                result = Value::of_truth([true; 2]);
            } else {
                result.join(&value);
            }
        }
        given_out(call).for_each(|argument| self.store(argument, &given, call.span, frame));
        result
    }

    /// A call on receivers whose classes have no such method.
    fn call_elsewhere(
        &mut self,
        call: &'a Call,
        receivers: &Value,
        arguments: &[Value],
        frame: &mut Frame<'a>,
    ) -> Value {
        let (program, name) = (&self.project.program, &*call.name);
        if let Some(value) = self.call_syntax(call, receivers, arguments, frame) {
            return value;
        }
        if let (Some(list), Some(item), true) = (&call.receiver, arguments.last(), adds_item(name))
        {
            self.store(list, item, call.span, frame);
        }
        if receivers.atoms().is_empty() {
            return Value::default();
        }
        if let Some(Expr::Text(function)) = call.arguments.first()
            && listed(CALLS_OWN, name)
        {
            let passed = if name == "StartCoroutine" { &arguments[1..] } else { &[] };
            for this in receivers.atoms() {
                self.class_of(this)
                    .and_then(|class| self.call_method(this, class, function, passed, call.span));
            }
        }
        if self.project.godot.is_some() {
            // GDScript is seldom typed, so this is how most of its code is reached.
            if receivers.atoms().contains(&Atom::Unknown) {
                self.call_unknown(call, arguments);
            }
            return self.call_godot(call, receivers, arguments, frame);
        }
        if let Some(value) = self.call_on_animator(call, receivers, arguments, frame) {
            return value;
        }
        if let Some((class, function)) = program.extension(name, arguments.len()) {
            let arguments = [receivers].into_iter().chain(arguments).cloned().collect();
            return self.invoke(Invocation {
                function,
                class,
                this: Atom::Class(class),
                arguments,
                from: Some(call.span),
            });
        }
        if self.takes_all && receivers.atoms().contains(&Atom::Unknown) {
            self.call_unknown(call, arguments);
        }
        self.call_engine(call, receivers, arguments, frame)
    }

    /// It may be the method of any class that has one. Only the parameters' types say which instances
    /// are passed, or else every such class would be followed for every caller.
    fn call_unknown(&mut self, call: &'a Call, arguments: &[Value]) {
        let classes = self.project.program.declaring(&call.name);
        if classes.is_empty() {
            return;
        }
        let vague = |atom: &Atom| match atom {
            Atom::Instance(_) | Atom::AnyOf(_) | Atom::Class(_) | Atom::Constant(..) => {
                Atom::Unknown
            }
            _ => atom.clone(),
        };
        let mut arguments: Vec<Value> =
            arguments.iter().map(|value| value.atoms().iter().map(vague).collect()).collect();
        if !classes.iter().any(|&class| self.is_driver(class)) {
            self.coarsen(None, &call.name, &mut arguments);
        }
        self.answer(Question::CallUnknown(&call.name, arguments.clone()), |flow| {
            for &class in classes {
                flow.call_method(&Atom::AnyOf(class), class, &call.name, &arguments, call.span);
            }
            Value::default()
        });
    }
}

/// Whether it is a collection's method that keeps its last argument.
pub(super) fn adds_item(method: &str) -> bool {
    matches!(
        method,
        "Add"
            | "AddRange"
            | "Enqueue"
            | "Push"
            | "Insert"
            | "TryAdd"
            | "append"
            | "append_array"
            | "push_back"
            | "push_front"
            | "insert"
    )
}

/// The arguments that the call sets.
pub(super) fn given_out(call: &Call) -> impl Iterator<Item = &Expr> {
    let is_set = |&(index, argument): &(usize, &Expr)| {
        matches!(argument, Expr::Declare(_))
            || (call.name.starts_with("Try") && index + 1 == call.arguments.len())
    };
    call.arguments.iter().enumerate().filter(is_set).map(|(_, argument)| argument)
}

/// Tells overloads apart where one takes text and another does not.
fn accepts(function: &Function, arguments: &[Value]) -> bool {
    function.parameters.iter().zip(arguments).all(|(parameter, value)| {
        let is_all = |wanted: fn(&Atom) -> bool| {
            !value.atoms().is_empty() && value.atoms().iter().all(wanted)
        };
        match &*parameter.declared.name {
            "string" => !is_all(|atom| atom.as_number().is_some()),
            "bool" => !is_all(|atom| matches!(atom, Atom::Number(_) | Atom::Text(_))),
            "int" | "float" => !is_all(|atom| matches!(atom, Atom::Bool(_))),
            _ => true,
        }
    })
}

/// The `f()` of `WaitWhile(() => f())` or `WaitUntil(() => !f())`.
fn awaited_call<'a>(waiter: &str, test: &'a Function) -> Option<&'a Call> {
    let [Statement::Return(Some(condition))] = &test.body[..] else { return None };
    let lasting = match (waiter, condition) {
        ("WaitWhile", lasting) => lasting,
        ("WaitUntil", Expr::Not(lasting)) => lasting,
        _ => return None,
    };
    if let Expr::Call(call) = lasting { Some(call) } else { None }
}
