file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(filterdeck_cpu STATIC ${sources})
target_link_libraries(filterdeck_cpu PUBLIC filterdeck_core PRIVATE opencv_core opencv_imgproc)
# What loops need to vectorise. Not -ffast-math, which would fold quantize() away.
target_compile_options(filterdeck_cpu PRIVATE -O3 -fno-math-errno -fno-trapping-math -fno-signed-zeros
                       -ffinite-math-only -ffp-contract=fast -Wno-psabi)
