//! The order in which to work out values that use each other.

use crate::base::diagnostics::{Code, Diagnostic};

/// Values of which each uses the next, and the last uses the first.
pub(crate) struct Circle {
    pub members: Vec<usize>,
}

impl Circle {
    /// The error for this circle. `name_of` tells what a member is called.
    pub fn error(&self, name_of: impl Fn(usize) -> String) -> Diagnostic {
        const MOST_NAMED: usize = 8;

        let named = self.members.iter().take(MOST_NAMED);
        let mut names: Vec<String> = named.map(|&member| name_of(member)).collect();
        if self.members.len() > MOST_NAMED {
            names.push("…".to_owned());
        }
        names.push(name_of(self.members[0]));

        let message = format!("{} depends on itself: {}", names[0], names.join(" → "));
        Diagnostic::error(Code::VariableCycle, message)
            .hint("give one of these a value that does not use the others")
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    Begun,
    Ordered,
}

/// The indices of some values, each after those that it uses. `uses` lists those for each value.
pub(crate) fn order_of_use(uses: &[Vec<usize>]) -> Result<Vec<usize>, Circle> {
    let mut progress = vec![Progress::Waiting; uses.len()];
    let mut order = Vec::with_capacity(uses.len());

    for start in 0..uses.len() {
        if progress[start] == Progress::Ordered {
            continue;
        }

        // A chain may be thousands of values long, which is too deep for recursion.
        let mut trail = vec![(start, uses[start].iter())];
        while let Some((current, still_to_follow)) = trail.last_mut() {
            progress[*current] = Progress::Begun;
            let Some(&used) = still_to_follow.next() else {
                progress[*current] = Progress::Ordered;
                order.push(*current);
                trail.pop();
                continue;
            };

            match progress[used] {
                Progress::Ordered => {}
                Progress::Waiting => trail.push((used, uses[used].iter())),
                Progress::Begun => {
                    let visited = trail.iter().map(|(member, _)| *member);
                    let members = visited.skip_while(|&member| member != used).collect();
                    return Err(Circle { members });
                }
            }
        }
    }
    Ok(order)
}
