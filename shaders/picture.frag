// The painter puts the version before this, and these constants, so that each program has only the work it needs:
//   TAPS        bilinear reads along each side of a window pixel; 0 for the nearest picture pixel
//   OPAQUE      no picture has transparency
//   DIFFERENCE  the difference of two pictures is drawn

// Window pixels count from the top left, like the picture's.
layout(origin_upper_left) in vec4 gl_FragCoord;

uniform sampler2D picture;
uniform sampler2D subtracted;
uniform float difference_gain;
uniform vec2 corner;      // Where the picture's first pixel starts, in window pixels.
uniform vec2 pixel_size;  // The share of the picture in one window pixel; negative across a mirrored one.
uniform float checker_side;

out vec4 color;

vec4 premultiplied(vec4 pixel) {
    return OPAQUE ? vec4(pixel.rgb, 1.0) : vec4(pixel.rgb * pixel.a, pixel.a);
}

vec4 look_up(sampler2D image) {
    vec2 position = (gl_FragCoord.xy - corner) * pixel_size;
#if TAPS == 0
    ivec2 size = textureSize(image, 0);
    return premultiplied(texelFetch(image, min(ivec2(position * vec2(size)), size - 1), 0));
#else
    vec4 sum = vec4(0.0);
    for (int y = 0; y < TAPS; ++y) {
        for (int x = 0; x < TAPS; ++x) {
            vec2 offset = (vec2(x, y) + 0.5) / float(TAPS) - 0.5;
            sum += premultiplied(textureLod(image, position + offset * pixel_size, 0.0));
        }
    }
    return sum / float(TAPS * TAPS);
#endif
}

void main() {
    vec4 pixel = look_up(picture);
    if (DIFFERENCE) {
        pixel.rgb = abs(pixel.rgb - look_up(subtracted).rgb) * difference_gain;
    } else if (!OPAQUE) {
        ivec2 square = ivec2(abs(gl_FragCoord.xy - corner) / checker_side);
        pixel.rgb += ((square.x + square.y) % 2 == 0 ? 0.22 : 0.30) * (1.0 - pixel.a);
    }
    color = vec4(pixel.rgb, 1.0);
}
