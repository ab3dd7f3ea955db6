#version 330 core

// Window pixels count from the top left, like the picture's.
layout(origin_upper_left) in vec4 gl_FragCoord;

uniform sampler2D picture;
uniform sampler2D subtracted;
uniform float difference_gain;  // 0 shows the picture itself.
uniform vec4 place;             // The picture's corner and size, in window pixels.
uniform int taps;               // Bilinear reads along each side of a window pixel; 0 for the nearest picture pixel.
uniform float checker_side;
uniform bool mirrored;

out vec4 color;

vec4 premultiplied(vec4 pixel) {
    return vec4(pixel.rgb * pixel.a, pixel.a);
}

vec4 look_up(sampler2D image) {
    vec2 position = (gl_FragCoord.xy - place.xy) / place.zw;
    if (mirrored) position.x = 1.0 - position.x;
    if (taps == 0) {
        ivec2 size = textureSize(image, 0);
        return premultiplied(texelFetch(image, min(ivec2(position * vec2(size)), size - 1), 0));
    }
    vec4 sum = vec4(0.0);
    for (int y = 0; y < taps; ++y) {
        for (int x = 0; x < taps; ++x) {
            vec2 offset = (vec2(x, y) + 0.5) / float(taps) - 0.5;
            sum += premultiplied(textureLod(image, position + offset / place.zw, 0.0));
        }
    }
    return sum / float(taps * taps);
}

void main() {
    vec4 pixel = look_up(picture);
    if (difference_gain > 0.0) {
        color = vec4(abs(pixel.rgb - look_up(subtracted).rgb) * difference_gain, 1.0);
        return;
    }
    ivec2 square = ivec2((gl_FragCoord.xy - place.xy) / checker_side);
    float checker = (square.x + square.y) % 2 == 0 ? 0.22 : 0.30;
    color = vec4(pixel.rgb + checker * (1.0 - pixel.a), 1.0);
}
