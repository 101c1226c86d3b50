// Bevy's own fragment shader for the prepass, dithered.

#import "embedded://bevy_pbr/render/pbr_prepass.wgsl"::fragment as shade
#import bevy_camrig::fade::dither
#import bevy_pbr::prepass_io

#ifdef PREPASS_FRAGMENT
@fragment
fn dithered(in: prepass_io::VertexOutput, @builtin(front_facing) is_front: bool) -> prepass_io::FragmentOutput {
    dither(in.position, in.instance_index);
    return shade(in, is_front);
}
#else
@fragment
fn dithered(in: prepass_io::VertexOutput) {
    dither(in.position, in.instance_index);
    shade(in);
}
#endif
