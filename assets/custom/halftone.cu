// Dots of ink on a slanted screen, as in a newspaper.
__device__ float3 filter(Sampler source, int x, int y, float time,
                         int size = 8,      // 3 to 40: Pixels between dots.
                         float angle = 45,  // 0 to 90: In degrees.
                         bool colored = false)
{
    const float c = cospif(angle / 180), s = sinpif(angle / 180);
    const float u = (c * x + s * y) / size, v = (c * y - s * x) / size;
    const float dot_u = rintf(u), dot_v = rintf(v);
    const float3 color = source(size * (c * dot_u - s * dot_v), size * (s * dot_u + c * dot_v));

    const float radius = 0.7f * sqrtf(saturate(1 - luma(color)));
    const float cover = saturate((radius - hypotf(u - dot_u, v - dot_v)) * size + 0.5f);
    const float3 paper = {1, 0.98f, 0.93f};
    return mix(paper, color * (colored ? 0.8f : 0), cover);
}
