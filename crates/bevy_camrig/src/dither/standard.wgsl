// Bevy's own fragment shader for the forward and deferred passes, dithered.

#import "embedded://bevy_pbr/render/pbr.wgsl"::fragment as shade
#import bevy_camrig::fade::dither

#ifdef PREPASS_PIPELINE
#import bevy_pbr::prepass_io::{VertexOutput, FragmentOutput}
#else
#import bevy_pbr::forward_io::{VertexOutput, FragmentOutput}
#endif

@fragment
fn dithered(in: VertexOutput, @builtin(front_facing) is_front: bool) -> FragmentOutput {
    dither(in.position, in.instance_index);
    return shade(in, is_front);
}
