//! Sheets cut out and put together again.

mod names;
mod outline;
mod reassembly;
mod savings;
mod seams;
