if(FILTERDECK_HAS_CUDA)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.cu)
    list(FILTER sources EXCLUDE REGEX "without_cuda.cpp$")
    add_library(filterdeck_gpu STATIC ${sources})
    target_link_libraries(filterdeck_gpu PUBLIC CUDA::cudart PRIVATE ${CMAKE_DL_LIBS})
    # The headers that NVRTC reads with a custom filter.
    filterdeck_embed(filterdeck_gpu custom_device_headers ${CMAKE_CURRENT_SOURCE_DIR}/custom/device/*.cuh)
    filterdeck_embed(filterdeck_gpu custom_core_headers
        "${PROJECT_SOURCE_DIR}/core/border.hpp;${PROJECT_SOURCE_DIR}/core/host_device.hpp")
else()
    add_library(filterdeck_gpu STATIC without_cuda.cpp)
endif()
target_link_libraries(filterdeck_gpu PUBLIC filterdeck_core)
# The program and the shared library are linked from the same objects.
set_target_properties(filterdeck_gpu PROPERTIES POSITION_INDEPENDENT_CODE ON)
