//! The methods that Godot's own nodes have, which a method track may call with no script.

use crate::text::listed;

const PREFIXES: &str = "_ add_ apply_ clear_ draw_ force_ get_ global_ is_ notify_ print_ \
    propagate_ push_ remove_ request_ set_ shape_owner_";

const NAMES: &str = "accept_event advance align animation_set_next bake bake_navigation_polygon \
    call call_deferred cancel_free capture clear connect convert_from_particles disconnect \
    emit_particle emit_signal ensure_control_visible execute_modifications free grab_click_focus \
    grab_focus hide look_at make_current move_and_collide move_and_slide move_child move_local_x \
    move_local_y move_to_front notification orthonormalize pause play play_backwards play_section \
    play_with_capture popup popup_centered queue queue_free queue_redraw raise release_focus \
    reparent replace_by reset_physics_interpolation reset_size reset_smoothing restart rotate \
    rotate_x rotate_y rotate_z rpc scale_object_local seek select set show start stop translate \
    update warp_mouse";

/// Whether some node of the engine may have a method of this name.
pub(crate) fn is_node_method(name: &str) -> bool {
    listed(NAMES, name) || PREFIXES.split(' ').any(|prefix| name.starts_with(prefix))
}
