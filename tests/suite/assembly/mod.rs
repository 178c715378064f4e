//! Sheets cut out and put together again.

mod outline;
mod reassembly;
mod savings;
mod seams;
