// Returning a float4 sets alpha. Put composite after this one.
__device__ float4 filter(Sampler source, int x, int y, float time,
                         float size = 0.9f,    // 0 to 2: Of the picture's height.
                         float softness = 20)  // 1 to 200: In pixels.
{
    const float distance = hypotf(x - source.width / 2.0f, y - source.height / 2.0f);
    const float edge = size * source.height / 2;
    float4 pixel = source.rgba(x, y);
    pixel.w *= 1 - smoothstep(edge - softness, edge, distance);
    return pixel;
}
