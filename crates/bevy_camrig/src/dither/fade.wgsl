#define_import_path bevy_camrig::fade

#import bevy_pbr::mesh_bindings::mesh

// How opaque the camera that is drawing wants this mesh to be, from 0 to 1.
fn opacity(instance_index: u32) -> f32 {
#ifdef CAMRIG_FADE_SHIFT
    return f32((mesh[instance_index].flags >> #{CAMRIG_FADE_SHIFT}u) & 31u) / 32.0;
#else
    return 1.0;
#endif
}

// Discards the share of fragments that the fade takes away. It compiles to nothing for a mesh that is not faded.
fn dither(position: vec4<f32>, instance_index: u32) {
#ifdef CAMRIG_FADE_SHIFT
    // A Bayer matrix of 8 by 8: the bits of x ^ y and y, interleaved in reverse.
    let y = u32(position.y);
    let z = u32(position.x) ^ y;
    let rank = ((z & 1u) << 5u) | ((y & 1u) << 4u) | ((z & 2u) << 2u) | ((y & 2u) << 1u) | ((z & 4u) >> 1u) | ((y & 4u) >> 2u);
    if f32(rank) >= 64.0 * opacity(instance_index) {
        discard;
    }
#endif
}
