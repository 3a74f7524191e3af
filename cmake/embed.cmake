# Builds a data file into a target as `const char symbol[]`, ending with a zero.
function(hw_embed target symbol file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} digits HEX)
  string(REGEX REPLACE ".." "'\\\\x\\0'," bytes "${digits}")
  set(source ${PROJECT_BINARY_DIR}/embedded/${symbol}.c)
  file(CONFIGURE OUTPUT ${source} CONTENT "const char ${symbol}[] = {${bytes} 0};\n" @ONLY)
  target_sources(${target} PRIVATE ${source})
endfunction()
