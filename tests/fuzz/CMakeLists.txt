# Only in a Clang build whose flags have -fsanitize=fuzzer-no-link; docs/kernels.md has the commands.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzz_parsers fuzz_parsers.cpp)
    target_link_libraries(fuzz_parsers PRIVATE filterdeck_core)
    target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer)
endif()
