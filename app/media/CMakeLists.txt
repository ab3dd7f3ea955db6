pkg_check_modules(FFMPEG REQUIRED IMPORTED_TARGET libavformat>=59.27 libavcodec libavfilter libavutil)
pkg_check_modules(PORTAUDIO REQUIRED IMPORTED_TARGET portaudio-2.0)
pkg_check_modules(CURL REQUIRED IMPORTED_TARGET libcurl)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "(nvdec|cudacodec)\\.cpp$")
add_library(filterdeck_media STATIC ${sources})
target_link_libraries(filterdeck_media
    PUBLIC filterdeck_core PkgConfig::FFMPEG
    PRIVATE PkgConfig::PORTAUDIO PkgConfig::CURL opencv_core opencv_dnn opencv_imgproc opencv_videoio)

if(FILTERDECK_HAS_CUDA)
    target_sources(filterdeck_media PRIVATE nvdec.cpp)
    target_link_libraries(filterdeck_media PRIVATE CUDA::cudart)
else()
    target_sources(filterdeck_media PRIVATE without_nvdec.cpp)
endif()
include(cudacodec/sources.cmake)

# Short files spend most of their time in the headers that they share, so each of these folders compiles as one.
set_target_properties(filterdeck_media PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(folder camera cudacodec faces live)
    file(GLOB group ${folder}/*.cpp)
    set_source_files_properties(${group} PROPERTIES UNITY_GROUP ${folder})
endforeach()
set_source_files_properties(faces/planar_convolution.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-O3;-ffp-contract=fast;-Wno-psabi")
