//! Elements that hold others: groups, parts, rows, columns and tables.

mod flow;
mod next_card;
mod outputs;
mod parts;
mod tables;
