// Bright parts spill their light around them.
__device__ float3 filter(Sampler source, int x, int y, float time,
                         float radius = 24,       // 0 to 100: How far, in pixels.
                         float threshold = 0.6f,  // 0 to 1: Darker parts stay dull.
                         float strength = 2,      // 0 to 8
                         float3 tint = {1, 0.9f, 0.7f})
{
    const int samples = 48;
    float3 light = {0, 0, 0};
    for (int i = 0; i < samples; ++i) {
        // A sunflower's spiral, thinning out from the middle.
        const float reach = radius * (i + 0.5f) / samples;
        const float angle = 2.39996f * i;
        const float3 color = source(x + reach * __cosf(angle), y + reach * __sinf(angle));
        light += color * fmaxf(luma(color) - threshold, 0);
    }
    return source(x, y) + light * tint * (strength / samples);
}
