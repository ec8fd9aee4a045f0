//! The objects and facts of a problem, before they are known to make a puzzle.

use foldhash::{HashMap, HashSet};

use super::syntax::{self, Node};
use crate::{InputError, InputKind, quote};

/// Any other section, such as `:constraints` or `:metric`, could change which plans are right or best.
const SECTIONS: [&str; 5] = [":domain", ":requirements", ":objects", ":init", ":goal"];

/// How much of a name is shown, and of a type compared.
const LONGEST_NAME: usize = 40;

/// Objects go by their places in `names`.
#[derive(Default)]
pub(super) struct Facts<'t> {
    pub names: Vec<&'t str>,
    pub init: Arrangement,
    pub goal: Arrangement,
    /// The second may sit on the first.
    pub smaller: HashSet<(usize, usize)>,
    /// The problem writes those pairs the other way round, with the smaller disk first.
    pub is_smaller_first: bool,
    /// No `on` fact shows which way round they are written.
    pub is_order_unknown: bool,
    /// Objects with their types, declared or as facts, in lower case. By those a domain can tell a peg
    /// without its size.
    pub types: Vec<(usize, String)>,
}

#[derive(Default)]
pub(super) struct Arrangement {
    /// The first is directly on the second.
    pub on: Vec<(usize, usize)>,
    pub clear: HashSet<usize>,
}

struct Reader<'t> {
    text: &'t str,
    facts: Facts<'t>,
    /// By name, in lower case.
    objects: HashMap<String, usize>,
}

impl<'t> Facts<'t> {
    pub fn read(text: &'t str) -> Result<Self, InputError> {
        let nodes = syntax::parse(text)?;
        let mut reader = Reader { text, facts: Self::default(), objects: HashMap::default() };
        let sections = reader.problem(&nodes)?;
        let is_known =
            |section: &&Node<'_>| SECTIONS.iter().any(|name| section.after(name).is_some());
        if let Some(other) = sections.iter().find(|section| !is_known(section)) {
            let message = format!(
                "the section {} is not understood, and could change the answer; remove it to pose \
                 the standard puzzle",
                quote(other.head())
            );
            return Err(reader.error(other, message));
        }
        let section = |name: &str| {
            let mut found = sections.iter().filter_map(|section| section.after(name));
            match (found.next(), found.next()) {
                (Some(items), None) => Ok(items),
                _ => {
                    let message = format!("the problem needs exactly one ({name} …)");
                    Err(InputError::new(InputKind::Missing, message))
                }
            }
        };
        reader.declare(section(":objects")?)?;
        section(":init")?.iter().try_for_each(|fact| reader.take(fact, false))?;
        section(":goal")?.iter().try_for_each(|fact| reader.take(fact, true))?;
        reader.facts.orient_sizes();
        Ok(reader.facts)
    }

    /// Domains differ in the order of `smaller`'s arguments. A disk is smaller than what it is on,
    /// so the `on` facts show which this one has. Any that disagree are refused later.
    fn orient_sizes(&mut self) {
        let on = || self.init.on.iter().chain(&self.goal.on);
        let upper_first = on().filter(|&pair| self.smaller.contains(pair)).count();
        let lower_first =
            on().filter(|&&(upper, lower)| self.smaller.contains(&(lower, upper))).count();
        self.is_order_unknown = upper_first + lower_first == 0;
        self.is_smaller_first = upper_first > lower_first;
        if self.is_smaller_first {
            self.smaller = self.smaller.iter().map(|&(upper, lower)| (lower, upper)).collect();
        }
    }

    /// The fact that lets `upper` sit on `lower`, as this problem would write it.
    pub fn size_fact(&self, lower: usize, upper: usize) -> String {
        let [first, second] = if self.is_smaller_first { [upper, lower] } else { [lower, upper] };
        format!("(smaller {} {})", self.name(first), self.name(second))
    }

    /// A name as a message shows it.
    pub fn name(&self, object: usize) -> String {
        self.names[object].chars().take(LONGEST_NAME).collect()
    }
}

impl<'t> Reader<'t> {
    fn error(&self, at: &Node<'t>, message: impl Into<String>) -> InputError {
        syntax::error_at(self.text, at.token(), InputKind::Syntax, message.into())
    }

    /// The sections of the one problem. A domain may stand beside it.
    fn problem<'n>(&self, nodes: &'n [Node<'t>]) -> Result<&'n [Node<'t>], InputError> {
        let mut problems = nodes.iter().filter_map(|node| {
            let (title, sections) = node.after("define")?.split_first()?;
            title.after("problem").map(|_| (node, sections))
        });
        match (problems.next(), problems.next()) {
            (Some((_, sections)), None) => Ok(sections),
            (_, Some((second, _))) => {
                Err(self.error(second, "a second problem begins; give one at a time"))
            }
            (None, None) => {
                let message = "there is no (define (problem …) …); give the problem's file, not \
                               the domain's or a plan";
                Err(InputError::new(InputKind::Missing, message))
            }
        }
    }

    /// Names, and their types as in `d1 d2 - disk`.
    fn declare(&mut self, objects: &[Node<'t>]) -> Result<(), InputError> {
        let (mut objects, mut untyped) = (objects.iter(), 0);
        while let Some(node) = objects.next() {
            match node {
                Node::Name("-") => {
                    let kind = objects.next().map_or("", Node::head).to_ascii_lowercase();
                    let kind = &kind[..kind.floor_char_boundary(LONGEST_NAME)];
                    let declared = self.facts.names.len();
                    let typed = std::mem::replace(&mut untyped, declared)..declared;
                    self.facts.types.extend(typed.map(|object| (object, kind.into())));
                }
                Node::Name(name) if name.contains(['<', ',']) => {
                    let message =
                        format!("{} is not a name; set names apart by spaces", quote(name));
                    return Err(self.error(node, message));
                }
                Node::Name(name) => {
                    let names = &mut self.facts.names;
                    self.objects.entry(name.to_ascii_lowercase()).or_insert_with(|| {
                        names.push(name);
                        names.len() - 1
                    });
                }
                Node::List(..) => return Err(self.error(node, "(:objects …) holds only names")),
            }
        }
        Ok(())
    }

    fn take(&mut self, fact: &Node<'t>, is_goal: bool) -> Result<(), InputError> {
        if let Some(parts) = fact.after("and") {
            return parts.iter().try_for_each(|part| self.take(part, is_goal));
        }
        let on = fact.after("on").map(|objects| self.objects(fact, objects)).transpose()?;
        let clear = fact.after("clear").map(|objects| self.objects(fact, objects)).transpose()?;
        let sizes = fact.after("smaller").map(|objects| self.objects(fact, objects)).transpose()?;
        let Facts { init, goal, smaller, .. } = &mut self.facts;
        let arrangement = if is_goal { goal } else { init };
        match (on, clear, sizes.map(<(usize, usize)>::from)) {
            (Some([upper, lower]), ..) => arrangement.on.push((upper, lower)),
            (_, Some([object]), _) => drop(arrangement.clear.insert(object)),
            (.., Some(pair)) if !is_goal || smaller.contains(&pair) => drop(smaller.insert(pair)),
            _ if is_goal => {
                return Err(self.error(fact, "a goal may use only `and`, `on` and `clear`"));
            }
            _ if let Node::List(_, items) = fact => self.take_other(fact, items)?,
            _ => {
                let message =
                    format!("{} is not a fact; bracket it or remove it", quote(fact.token()));
                return Err(self.error(fact, message));
            }
        }
        Ok(())
    }

    /// Facts of other predicates never change, and one such as `(peg a)` stands for a type. What is
    /// built from facts, as a timed literal is, may change them.
    fn take_other(&mut self, fact: &Node<'t>, items: &[Node<'t>]) -> Result<(), InputError> {
        let is_nested = items.iter().any(|item| matches!(item, Node::List(..)));
        // Whatever `:init` leaves out is false anyway, and without a metric no number matters.
        if is_nested && fact.after("not").or(fact.after("=")).is_none() {
            let what = match fact.after("at") {
                Some(_) => "a timed literal, (at …),".into(),
                None => format!("{} in (:init …)", quote(fact.head())),
            };
            return Err(self.error(
                fact,
                format!("{what} is not understood; give only facts that hold from the start"),
            ));
        }
        if let [kind, Node::Name(name)] = items {
            let object = self.objects.get(&name.to_ascii_lowercase());
            self.facts
                .types
                .extend(object.map(|&object| (object, kind.token().to_ascii_lowercase())));
        }
        Ok(())
    }

    fn objects<const N: usize>(
        &self,
        fact: &Node<'t>,
        names: &[Node<'t>],
    ) -> Result<[usize; N], InputError> {
        let names: &[Node<'t>; N] = names.try_into().map_err(|_| {
            self.error(fact, format!("this fact takes {N} objects, not {}", names.len()))
        })?;
        let mut objects = [0; N];
        for (object, node) in objects.iter_mut().zip(names) {
            *object = *self.objects.get(&node.token().to_ascii_lowercase()).ok_or_else(|| {
                self.error(node, format!("{} is not in (:objects …); add it", quote(node.token())))
            })?;
        }
        Ok(objects)
    }
}
