//! Drafts: pieces that take little ink, and still show all that they show in full ink.
//!
//! Each shape, text and picture first gets a `pale` colour, whatever lies round it. That alone
//! loses a white disc on a background that is left out, for one. So the draft and the original are
//! both painted on a `canvas`, their `edges` are compared, and what is lost gets a `repair`. A draft
//! that has lost nothing keeps its frame, and with that its fingerprint.

mod art;
mod canvas;
mod edges;
mod pale;
mod repair;

pub(crate) use art::drafts;
