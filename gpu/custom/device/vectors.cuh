// Arithmetic on float2, float3 and float4 for custom filters. These are templates, so that a file's own versions win.
#pragma once

#define M_PI 3.14159265358979323846

namespace filterdeck {

template <class T>
inline constexpr int lanes = 0;
template <>
inline constexpr int lanes<float2> = 2;
template <>
inline constexpr int lanes<float3> = 3;
template <>
inline constexpr int lanes<float4> = 4;

template <class T>
concept Vector = lanes<T> > 0;
template <class T>
concept Scalar = requires(T value) { static_cast<float>(value); };
template <class T, class V>
concept Beside = Scalar<T> || lanes<T> == lanes<V>;

/// A scalar is the same in every lane.
template <int index, class T>
__device__ __forceinline__ float lane(T value) {
    if constexpr (!Vector<T>) {
        return static_cast<float>(value);
    } else if constexpr (index == 0) {
        return value.x;
    } else if constexpr (index == 1) {
        return value.y;
    } else if constexpr (index == 2) {
        return value.z;
    } else {
        return value.w;
    }
}

template <class V, class Function, class... T>
__device__ __forceinline__ auto each_lane(Function function, T... values) {
    if constexpr (lanes<V> == 0) {
        return function(lane<0>(values)...);
    } else {
        V result = {function(lane<0>(values)...), function(lane<1>(values)...)};
        if constexpr (lanes<V> > 2) result.z = function(lane<2>(values)...);
        if constexpr (lanes<V> > 3) result.w = function(lane<3>(values)...);
        return result;
    }
}

}  // namespace filterdeck

#define FILTERDECK_OPERATOR(sign)                                                                \
    template <filterdeck::Vector V, filterdeck::Beside<V> T>                                     \
    __device__ __forceinline__ V operator sign(V left, T right) {                                \
        return filterdeck::each_lane<V>([](float a, float b) { return a sign b; }, left, right); \
    }                                                                                            \
    template <filterdeck::Scalar T, filterdeck::Vector V>                                        \
    __device__ __forceinline__ V operator sign(T left, V right) {                                \
        return filterdeck::each_lane<V>([](float a, float b) { return a sign b; }, left, right); \
    }                                                                                            \
    template <filterdeck::Vector V, filterdeck::Beside<V> T>                                     \
    __device__ __forceinline__ V& operator sign##=(V& left, T right) {                           \
        return left = left sign right;                                                           \
    }
FILTERDECK_OPERATOR(+)
FILTERDECK_OPERATOR(-)
FILTERDECK_OPERATOR(*)
FILTERDECK_OPERATOR(/)

template <filterdeck::Vector V>
__device__ __forceinline__ V operator-(V value) {
    return value * -1;
}

template <filterdeck::Vector V>
__device__ __forceinline__ float dot(V left, V right) {
    const V product = left * right;
    float sum = product.x + product.y;
    if constexpr (filterdeck::lanes<V> > 2) sum += product.z;
    if constexpr (filterdeck::lanes<V> > 3) sum += product.w;
    return sum;
}

template <filterdeck::Vector V>
__device__ __forceinline__ float length(V value) {
    return sqrtf(dot(value, value));
}

template <filterdeck::Vector V>
__device__ __forceinline__ V abs(V value) {
    return filterdeck::each_lane<V>([](float a) { return fabsf(a); }, value);
}

template <filterdeck::Vector V, filterdeck::Beside<V> T>
__device__ __forceinline__ V min(V left, T right) {
    return filterdeck::each_lane<V>([](float a, float b) { return fminf(a, b); }, left, right);
}

template <filterdeck::Vector V, filterdeck::Beside<V> T>
__device__ __forceinline__ V max(V left, T right) {
    return filterdeck::each_lane<V>([](float a, float b) { return fmaxf(a, b); }, left, right);
}

template <class V, filterdeck::Beside<V> Low, filterdeck::Beside<V> High>
__device__ __forceinline__ V clamp(V value, Low low, High high) {
    return filterdeck::each_lane<V>([](float a, float l, float h) { return fminf(fmaxf(a, l), h); }, value, low, high);
}

template <class V>
__device__ __forceinline__ auto saturate(V value) {
    return filterdeck::each_lane<V>([](float a) { return __saturatef(a); }, value);
}

template <class V, filterdeck::Beside<V> To, filterdeck::Beside<V> Share>
__device__ __forceinline__ auto mix(V from, To to, Share share) {
    return filterdeck::each_lane<V>([](float a, float b, float t) { return fmaf(t, b - a, a); }, from, to, share);
}

template <class V>
__device__ __forceinline__ auto smoothstep(float low, float high, V value) {
    const auto share = saturate((value - low) / (high - low));
    return share * share * (3 - 2 * share);
}

/// With the weights of BT.709.
template <filterdeck::Vector V>
__device__ __forceinline__ float luma(V color) {
    return 0.2126F * color.x + 0.7152F * color.y + 0.0722F * color.z;
}
