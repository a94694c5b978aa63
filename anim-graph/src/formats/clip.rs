//! What a clip does, in terms that Unity and Godot share.

use crate::source::Span;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ClipTiming {
    pub(crate) length: f32,
    pub(crate) loops: bool,
    pub(crate) one_pose: bool,
    pub(crate) is_still: bool,
}

#[derive(Debug)]
pub(crate) struct ClipFile {
    pub(crate) timing: ClipTiming,
    pub(crate) events: Vec<ClipEvent>,
    /// The children that it animates, each once. The Animator's own object has the empty path.
    pub(crate) tracks: Vec<(String, Span)>,
    /// The parameters, or in Godot the properties, that its curves write.
    pub(crate) parameters: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct ClipEvent {
    pub(crate) function: String,
    /// The path of the object that is called. The animator's own has the empty path.
    pub(crate) target: String,
    /// When it comes, as a share of the clip's length.
    pub(crate) share: f32,
    /// Otherwise the engine says nothing if no script has the function.
    pub(crate) needs_receiver: bool,
    pub(crate) span: Span,
}
