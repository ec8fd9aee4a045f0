//! The objects and facts of a problem, before they are known to make a puzzle.

use foldhash::{HashMap, HashSet};

use super::syntax::{self, Node};
use crate::{InputError, InputKind, quote};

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
    /// Objects have types, declared or as facts, by which a domain can tell a peg without its size.
    pub is_typed: bool,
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
        const LONGEST: usize = 40;
        self.names[object].chars().take(LONGEST).collect()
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

    /// The names of types, as in `d1 d2 - disk`, are passed over.
    fn declare(&mut self, objects: &[Node<'t>]) -> Result<(), InputError> {
        let mut objects = objects.iter();
        while let Some(node) = objects.next() {
            match node {
                Node::Name("-") => self.facts.is_typed = objects.next().is_some(),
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
        let Facts { init, goal, smaller, is_typed, .. } = &mut self.facts;
        let arrangement = if is_goal { goal } else { init };
        match (on, clear, sizes.map(<(usize, usize)>::from)) {
            (Some([upper, lower]), ..) => arrangement.on.push((upper, lower)),
            (_, Some([object]), _) => drop(arrangement.clear.insert(object)),
            (.., Some(pair)) if !is_goal || smaller.contains(&pair) => drop(smaller.insert(pair)),
            _ if is_goal => {
                return Err(self.error(fact, "a goal may use only `and`, `on` and `clear`"));
            }
            // Other facts never change. One such as `(peg a)` stands for a type.
            _ if let Node::List(_, items) = fact => *is_typed |= items.len() == 2,
            _ => {
                let message =
                    format!("{} is not a fact; bracket it or remove it", quote(fact.token()));
                return Err(self.error(fact, message));
            }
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
