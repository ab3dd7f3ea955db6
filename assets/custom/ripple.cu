// Rings spread from the middle, as on a pond.
__device__ float3 filter(Sampler source, int x, int y, float time,
                         float height = 6,       // 0 to 40: In pixels.
                         float wavelength = 80,  // 8 to 400: In pixels.
                         float speed = 1)        // -4 to 4: Rings a second.
{
    const float2 outward = {x - source.width / 2.0f, y - source.height / 2.0f};
    const float distance = fmaxf(length(outward), 1);
    const float wave = sinpif(2 * (distance / wavelength - speed * time));
    const float2 shift = outward * (height * wave / distance);
    return source(x + shift.x, y + shift.y, Border::reflect);
}
