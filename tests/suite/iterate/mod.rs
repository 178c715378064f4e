//! The commands for trying things out: `init`, `fit`, `compare`, `--since` and `--watch`.

mod compare;
mod fit;
mod init;
mod since;
mod since_pixels;
mod since_records;
mod stamps;
mod watch;
