//! Putting results on the disk, each whole or not at all, even if the program is killed.
//!
//! **Each file** is first written to a hidden staging folder beside its target (`staging`). Only
//! when all are written and on the disk does each get its name, by a rename, which is one step
//! (`outputs`). A failure before that leaves the earlier files as they were.
//!
//! **A folder of outputs** takes many renames, and a kill between two of them would leave a mixture
//! of old files and new. So the renames are done out of sight (`swap`):
//!
//! 1. A substitute folder is filled with hard links to the files that the folder is to hold.
//! 2. The substitute and the real folder are exchanged in one step. From now on, users see the
//!    whole new set.
//! 3. In the real folder, now hidden, the new files are renamed and the outdated ones removed.
//! 4. The two are exchanged again, as a terminal or a file manager may have the real one open.
//!
//! A folder that holds other people's files, or that the user works in, is never moved. There, and
//! where the system cannot exchange folders, step 3 is done in plain sight. A list in the folder
//! says which of its files are ours (`manifest`).
//!
//! Builds that write to the same folder take turns (`folder_lock`).
//!
//! **A name that the user has not given** (`output_name`) may be that of a file which matters. Such
//! a file is first kept under another name, and a link is followed only to what is ours
//! (`in_the_way`).
//!
//! **After a kill** a staging folder is left behind. Each holds a file that is locked while its run
//! lives, so the next run that writes to the same place can tell that it is abandoned, and removes
//! it.

mod folder_lock;
mod in_the_way;
mod manifest;
mod names;
mod output_name;
mod outputs;
mod saved;
mod series;
mod staging;
mod swap;
mod target;

pub(crate) use manifest::Claim;
pub(crate) use names::FileNames;
pub(crate) use output_name::OutputName;
pub(crate) use outputs::Outputs;
pub(crate) use saved::Saved;
pub(crate) use series::Series;
