# A project of its own, as yours would be.
cmake_minimum_required(VERSION 3.25)
project(filterdeck_examples LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
    find_package(filterdeck REQUIRED)
    include(CheckLanguage)
    check_language(CUDA)
    if(CMAKE_CUDA_COMPILER)
        enable_language(CUDA)
    endif()
endif()
find_package(OpenCV REQUIRED COMPONENTS core highgui imgcodecs videoio)

add_executable(example-webcam webcam.cpp)
target_link_libraries(example-webcam PRIVATE filterdeck::filterdeck opencv_highgui opencv_videoio)

add_executable(example-backgrounds backgrounds.cpp)
target_link_libraries(example-backgrounds PRIVATE filterdeck::filterdeck opencv_imgcodecs)

if(CMAKE_CUDA_COMPILER_LOADED)
    add_executable(example-own-kernel own_kernel.cu)
    target_link_libraries(example-own-kernel PRIVATE filterdeck::filterdeck opencv_imgcodecs)
endif()
