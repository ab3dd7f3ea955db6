pkg_check_modules(FFMPEG REQUIRED IMPORTED_TARGET libavformat>=59.27 libavcodec libavfilter libavutil)
pkg_check_modules(PORTAUDIO REQUIRED IMPORTED_TARGET portaudio-2.0)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "nvdec\\.cpp$")
add_library(filterdeck_media STATIC ${sources})
target_link_libraries(filterdeck_media
    PUBLIC filterdeck_core PkgConfig::FFMPEG
    PRIVATE PkgConfig::PORTAUDIO opencv_core opencv_imgproc opencv_videoio)

if(FILTERDECK_HAS_CUDA)
    target_sources(filterdeck_media PRIVATE nvdec.cpp)
    target_link_libraries(filterdeck_media PRIVATE CUDA::cudart)
else()
    target_sources(filterdeck_media PRIVATE without_nvdec.cpp)
endif()
