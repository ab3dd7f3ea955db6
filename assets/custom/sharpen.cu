// A 3x3 convolution, written by hand.
__device__ float3 filter(Sampler source, int x, int y, float time,
                         float amount = 1)  // 0 to 4: How much edges stand out.
{
    const float weights[3][3] = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}};
    float3 sum = {0, 0, 0};
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            sum += weights[row][column] * source(x + column - 1, y + row - 1);
        }
    }
    return mix(sum / 16, source(x, y), 1 + amount);
}
