add_executable(bench-kernels bench/kernels.c)
target_link_libraries(bench-kernels PRIVATE hwcore)
